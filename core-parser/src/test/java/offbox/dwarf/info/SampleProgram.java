package offbox.dwarf.info;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import offbox.bytes.BuildId;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.testing.Programs;

/** A two-unit program with nested inlining, a lambda, a cold part and a function that the linker discards. */
final class SampleProgram {
    private static final String SHARED = """
            extern volatile int sink;
            namespace shop {
            struct Cart {
                int items[8];
                __attribute__((always_inline)) int price(int i) const { return items[i & 7] * sink; }
                __attribute__((always_inline)) int total(int n) const {
                    int sum = 0;
                    for (int i = 0; i < n; i++) sum += price(i);
                    return sum;
                }
            };
            }
            int audit(const shop::Cart &cart, int n);
            """;

    private static final String MAIN = """
            #include "include/cart.h"
            volatile int sink;
            __attribute__((cold, noinline)) void complain() { sink = -1; }
            namespace shop { namespace {
            struct Till { __attribute__((always_inline)) void ring(int n) { sink = sink ^ n; } };
            } }
            extern "C" void start(const shop::Cart &cart) {
                auto twice = [&](int n) __attribute__((noinline)) { return cart.total(n) * 2; };
                if (twice(sink) == 7) { complain(); sink = cart.total(sink); }
                shop::Till().ring(audit(cart, sink));
            }
            """;

    /** The discarded function is so long that, left at address 0, it would cover the code that was kept. */
    private static final String AUDIT = """
            #include "include/../include/cart.h"
            int discarded(const shop::Cart &cart) { asm volatile(".fill 70000"); return cart.total(sink); }
            int audit(const shop::Cart &cart, int n) { return cart.total(n) + cart.price(n); }
            """;

    private SampleProgram() {}

    /** Builds in a folder and returns the program. The command is a compiler and any further options. */
    static Path build(Path folder, String command) throws IOException {
        return compile(folder, command + " -fPIC -fvisibility=hidden -shared -Wl,-e,start,--gc-sections");
    }

    /** Builds an object that is not linked yet, as a kernel module is. */
    static Path buildRelocatable(Path folder, String command) throws IOException {
        return compile(folder, command + " -fno-function-sections -r");
    }

    private static Path compile(Path folder, String command) throws IOException {
        Files.createDirectories(folder.resolve("include"));
        Files.writeString(folder.resolve("include/cart.h"), SHARED);
        Files.writeString(folder.resolve("main.cc"), MAIN);
        Files.writeString(folder.resolve("audit.cc"), AUDIT);
        String[] words = command.split(" ", 2);
        String common =
                "-O2 -g -w -nostdlib -fno-exceptions -ffunction-sections -fdebug-prefix-map=" + folder + "=/src ";
        Programs.run(folder, words[0], (common + words[1] + " main.cc audit.cc -o shop").split(" ", -1));
        return folder.resolve("shop");
    }

    static long[] codeAddresses(ElfFile elf) {
        Section text = elf.section(".text");
        return LongStream.range(text.address(), text.address() + Math.min(text.size(), 4096))
                .toArray();
    }

    /** Without their declarations, which are equal only within one reading. */
    static List<SourceFrame> comparable(List<SourceFrame> frames) {
        return frames.stream()
                .map(frame -> new SourceFrame(frame.name(), frame.file(), frame.line()))
                .toList();
    }

    /** The frames at every byte of code, with companion files taken from the program's folder. */
    static List<List<SourceFrame>> allFrames(Path program) {
        ElfFile elf = open(program);
        DebugInfo info = DebugInfo.open(elf, beside(program), damage -> {});
        List<List<SourceFrame>> frames = new ArrayList<>();
        for (long address : codeAddresses(elf)) {
            frames.add(comparable(info.framesAt(address, true)));
        }
        return frames;
    }

    static ElfFile open(Path file) {
        try {
            return Files.exists(file) ? ElfFile.open(file) : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CompanionFiles beside(Path program) {
        return new CompanionFiles() {
            @Override
            public ElfFile supplement(String path, BuildId id) {
                return open(program.resolveSibling(path));
            }

            @Override
            public ElfFile splitUnit(String compilationFolder, String name) {
                return open(program.resolveSibling(name));
            }

            @Override
            public ElfFile splitPackage() {
                return open(program.resolveSibling("shop.dwp"));
            }
        };
    }
}
