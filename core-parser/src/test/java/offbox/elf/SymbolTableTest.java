package offbox.elf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import offbox.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SymbolTableTest {
    private static final String LLD = "clang -fuse-ld=lld --target=";

    @TempDir
    Path folder;

    private static String nameAt(SymbolTable table, long address) {
        Symbol symbol = table.at(address);
        return symbol == null ? null : symbol.name();
    }

    /** The names that a file's code goes by, in order of address. */
    private static List<String> namesInCode(ElfFile file) {
        SymbolTable table = SymbolTable.of(file, null);
        return file.segments().stream()
                .filter(Segment::isExecutable)
                .flatMap(code -> IntStream.range(0, (int) code.fileSize())
                        .mapToObj(offset -> nameAt(table, code.address() + offset)))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc",
                "gcc -Wl,-z,now",
                "gcc -fuse-ld=gold",
                LLD + "x86_64-linux-gnu",
                LLD + "x86_64-linux-gnu -fcf-protection",
                LLD + "i686-linux-gnu",
                LLD + "aarch64-linux-gnu",
                LLD + "aarch64-linux-gnu -mbranch-protection=standard -Wl,-z,pac-plt",
                LLD + "armv7-linux-gnueabihf -mthumb",
                LLD + "riscv64-linux-gnu -mno-relax"
            })
    void functionsAndStubsAreNamedAsTheLinkerPlacedThem(String command) throws IOException {
        ElfFile file = ElfFile.open(SmallLibrary.build(folder, command));

        assertThat(namesInCode(file).stream().filter(name -> name.endsWith("@plt")))
                .containsExactlyInAnyOrderElementsOf(List.of("open_till@plt", "count_cash@plt", "lock_door@plt"));
        SymbolTable table = SymbolTable.of(file, null);
        List<String> listed = Programs.run(folder, "llvm-nm", "-S", "libshop.so")
                .lines()
                .filter(line -> line.matches("\\w+ \\w+ [tT] (tally|close_shop)"))
                .toList();
        assertThat(listed).hasSize(2);
        for (String line : listed) {
            String[] fields = line.split(" ", -1);
            Symbol expected = new Symbol(fields[3], Long.parseLong(fields[0], 16), Long.parseLong(fields[1], 16));
            assertThat(table.at(expected.start())).isEqualTo(expected);
            assertThat(table.at(expected.start() + expected.size() - 1)).isEqualTo(expected);
        }
    }

    @Test
    void eachStubOfTheSystemsLibrariesHasTheNameThatObjdumpGives() throws IOException {
        for (String library : List.of("libc.so.6", "libstdc++.so")) {
            String path =
                    Programs.run(folder, "g++", "-print-file-name=" + library).strip();
            SymbolTable table = SymbolTable.of(ElfFile.open(Path.of(path)), null);
            List<String> stubs = Programs.run(
                            folder, "objdump", "-d", "-j", ".plt", "-j", ".plt.got", "-j", ".plt.sec", path)
                    .lines()
                    .filter(line -> line.endsWith("@plt>:") && !line.contains("*ABS*"))
                    .toList();

            assertThat(stubs)
                    .isNotEmpty()
                    .allSatisfy(line -> assertThat(line)
                            .endsWith("<" + nameAt(table, Long.parseLong(line.substring(0, line.indexOf(' ')), 16))
                                    + ">:"));
        }
    }

    @Test
    void aBigEndianFileIsRead() throws IOException {
        ElfFile file = ElfFile.open(SmallLibrary.build(folder, LLD + "powerpc64-linux-gnu -mabi=elfv2"));

        assertThat(namesInCode(file)).contains("tally", "close_shop");
        assertThat(Programs.run(folder, "readelf", "-n", "libshop.so")).contains("Build ID: " + file.buildId());
    }

    @Test
    void aStrippedFunctionIsNotNamedAfterItsNeighbour() throws IOException {
        ElfFile whole = ElfFile.open(SmallLibrary.build(folder, LLD + "x86_64-linux-gnu"));
        long tally = SymbolTable.of(whole, null).valueOf("tally");
        Programs.run(folder, "llvm-objcopy", "--strip-all", "libshop.so", "stripped");
        ElfFile stripped = ElfFile.open(folder.resolve("stripped"));

        assertThat(nameAt(SymbolTable.of(stripped, null), tally)).isNull();
        assertThat(nameAt(SymbolTable.of(stripped, whole), tally)).isEqualTo("tally");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gnu", "sysv"})
    void withoutSectionHeadersExportsAndTheBuildIdRemain(String hashStyle) throws IOException {
        ElfFile whole = ElfFile.open(SmallLibrary.build(folder, "gcc -Wl,--hash-style=" + hashStyle));
        Programs.run(folder, "llvm-objcopy", "--strip-sections", "libshop.so", "bare");
        ElfFile bare = ElfFile.open(folder.resolve("bare"));

        assertThat(namesInCode(bare)).containsExactly("close_shop");
        assertThat(bare.buildId()).isNotNull().isEqualTo(whole.buildId());
    }

    @Test
    void labelsReachToTheNextSymbolAndTheBestAliasWins() throws IOException {
        Files.writeString(folder.resolve("hand.s"), """
                .globl __copy, copy, outer
                .weak a_weak_and_long_name
                .irp name, __copy, copy, a_weak_and_long_name, outer, inner
                .type \\name, @function
                .endr
                __copy: copy: a_weak_and_long_name: .skip 8
                .size __copy, 8; .size copy, 8; .size a_weak_and_long_name, 8
                .skip 8
                outer: .skip 8
                inner: .skip 8
                .size inner, 8
                .skip 8
                .size outer, 24
                label: .skip 16
                """);
        Programs.run(folder, "sh", "-ec", LLD + "x86_64-linux-gnu -nostdlib -shared hand.s -o hand.so");
        SymbolTable table = SymbolTable.of(ElfFile.open(folder.resolve("hand.so")), null);
        long start = table.valueOf("copy");

        assertThat(IntStream.range(0, 8).mapToObj(step -> nameAt(table, start + 8L * step)))
                .containsExactly("copy", null, "outer", "inner", "outer", "label", "label", null);
    }
}
