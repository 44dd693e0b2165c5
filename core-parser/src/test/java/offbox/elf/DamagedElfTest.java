package offbox.elf;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.testing.Damage;
import offbox.testing.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class DamagedElfTest {
    private static final List<byte[]> LIBRARIES = new ArrayList<>();

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        for (String target : List.of("x86_64", "i686", "aarch64", "armv7", "riscv64", "powerpc64")) {
            String options =
                    target.equals("riscv64") ? " -mno-relax" : target.equals("powerpc64") ? " -mabi=elfv2" : "";
            LIBRARIES.add(Files.readAllBytes(
                    SmallLibrary.build(folder, "clang -fuse-ld=lld --target=" + target + "-linux" + options)));
        }
        SmallLibrary.build(folder, "gcc -g -Wl,-z,noseparate-code,-z,norelro,-soname,libshop.so");
        Programs.run(folder, "sh", "-ec", """
                llvm-objcopy --strip-sections libshop.so bare
                objcopy --compress-debug-sections=zlib libshop.so zlib
                objcopy --compress-debug-sections=zstd libshop.so zstd
                xz -0 < bare > mini.xz
                objcopy -S --add-section .gnu_debugdata=mini.xz --add-gnu-debuglink=zlib libshop.so mini
                gcc -c shop.c -o module
                """);
        for (String name : List.of("bare", "zlib", "zstd", "mini", "module")) {
            LIBRARIES.add(Files.readAllBytes(folder.resolve(name)));
        }
    }

    static List<byte[]> seeds() {
        return LIBRARIES;
    }

    @Test
    void changedOrCutFilesGiveNamesOrAClearError() {
        for (byte[] library : LIBRARIES) {
            assertThat(namesIn(library)).contains("close_shop");
            Damage.copies(library, 500).forEach(this::anyFileGivesNamesOrAClearError);
        }
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyFileGivesNamesOrAClearError(byte[] file) {
        try {
            assertThat(namesIn(file)).doesNotContain("");
        } catch (MalformedException e) {
            assertThat(e.getMessage()).isNotBlank();
        }
    }

    private static Set<String> namesIn(byte[] bytes) {
        ElfFile file = ElfFile.of(Bytes.of(bytes));
        Set<String> names = new HashSet<>();
        names.add(file.buildId() + " for " + Machines.name(file) + " from " + file.entry());
        names.add(DebugLink.of(file) + " of " + new DynamicSegment(file).libraryName());
        SymbolTable table = SymbolTable.of(file, null);
        List<Long> starts = new ArrayList<>(List.of(table.valueOf("close_shop")));
        for (Section section : file.sections()) {
            if (starts.size() < 40 && (section.isExecutable() || section.name().startsWith(".debug"))) {
                starts.add(section.address());
                starts.add(section.address() + file.data(section).size() - 64);
            }
        }
        for (long start : starts) {
            for (long address = start; address != start + 64; address += 4) {
                Symbol symbol = table.at(address);
                if (symbol != null) {
                    names.add(symbol.name());
                }
            }
        }
        return names;
    }
}
