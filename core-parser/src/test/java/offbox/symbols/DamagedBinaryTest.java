package offbox.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.binaries.Provenance;
import offbox.binaries.RecordedBinary;
import offbox.binaries.RecordedBinary.Kind;
import offbox.binaries.Target;
import offbox.bytes.Bytes;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Progress;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.ElfFile;
import offbox.elf.SmallLibrary;
import offbox.elf.SymbolTable;
import offbox.sources.SymbolOptions;
import offbox.testing.Damage;
import offbox.testing.Programs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged file costs only names: nothing that a load calls may throw. */
class DamagedBinaryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"USER, libshop.so, true", "USER, libshop.so, false", "MODULE, shop.ko, false", "KERNEL, vmlinux, true"})
    void resolvingAndNamingNeverThrow(Kind kind, String name, boolean withId) throws IOException {
        SmallLibrary.build(folder, "clang -g -fuse-ld=lld --target=x86_64-linux -Wl,--defsym=_text=close_shop");
        Programs.run(folder, "sh", "-ec", "cp libshop.so vmlinux; clang -g --target=x86_64-linux -c shop.c -o shop.ko");
        byte[] original = Files.readAllBytes(folder.resolve(name));
        ElfFile elf = ElfFile.of(Bytes.of(original));
        long function = SymbolTable.of(elf, null).valueOf("close_shop");
        long start = kind == Kind.KERNEL ? 0x7000 + function : 0x7000;
        RecordedBinary recorded =
                new RecordedBinary(kind, "/" + name, withId ? elf.buildId() : null, 0, 0, 8, start, 0x1000, 0, null);
        long located = kind == Kind.USER ? elf.offsetOf(function) : 0x7000 + function;

        assertThat(nameOf(original, recorded, located)).isEqualTo("close_shop");
        assertThat(Damage.copies(original, 400).map(copy -> nameOf(copy, recorded, located)))
                .contains("close_shop")
                .containsNull();
    }

    private String nameOf(byte[] content, RecordedBinary recorded, long located) {
        try {
            Path file = Files.createTempDirectory(folder, "copy").resolve(recorded.name());
            SymbolOptions options = new SymbolOptions(
                    List.of(Files.write(file, content)), null, List.of(), null, null, true, List.of());
            try (SymbolResolver resolver = SymbolResolver.start(options, null, Progress.NONE)) {
                resolver.expect(List.of(recorded), Target.UNKNOWN, Provenance.UNKNOWN);
                ResolvedBinary binary = resolver.resolve(recorded, Target.UNKNOWN);
                List<SourceFrame> frames = binary.framesAt(binary.address(located), 0, true, true);
                List<Diagnostic> diagnostics = resolver.diagnostics(List.of(new Impact(binary, 1, 0)));
                assertThat(binary.report().status().usable() || !diagnostics.isEmpty())
                        .isTrue();
                return frames.get(frames.size() - 1).name();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
