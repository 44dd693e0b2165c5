package offbox.collect;

import static offbox.collect.Recordings.SPINNING;
import static offbox.collect.Recordings.openElsewhere;
import static offbox.collect.Recordings.stacks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.diagnostics.Progress;
import offbox.sources.SymbolOptions;
import offbox.sources.UsedFile;
import offbox.testing.Checkout;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class PackerTest {
    private static final Path EXAMPLE = Checkout.example("before.data");

    @TempDir
    Path folder;

    @Test
    void theRealPerfReadsAnUnpackedPackWhoseBinariesAreGone() throws Exception {
        Path spin = Spinner.build(folder.resolve("spin"));
        pack(record(spin, "--buildid-all"), SymbolOptions.DEFAULT, "shared.tar.gz");
        Files.delete(spin);
        Files.delete(spin.resolveSibling("libthrough.so"));

        Path unpacked = Files.createDirectory(folder.resolve("unpacked"));
        Programs.run(unpacked, "tar", "xf", "../shared.tar.gz");
        String script = Programs.run(
                unpacked,
                "perf",
                "--buildid-dir",
                unpacked.toString(),
                "script",
                "-i",
                "perf.data",
                "--no-inline",
                "-F",
                "ip,sym");

        assertThat(script.replaceAll("\\s+[0-9a-f]+ ", ";")).contains(";burn;through_library;main;");
    }

    @Test
    void binariesWithoutBuildIdsAndTheirDebugLinksComeFromASysroot() throws Exception {
        Path spin = Spinner.build(folder.resolve("spin"));
        Path built = spin.getParent();
        Programs.run(built, "objcopy", "-R", ".note.gnu.build-id", "spin");
        Programs.run(built, "objcopy", "--only-keep-debug", "spin", "spin.debug");
        Programs.run(built, "objcopy", "--strip-all", "--add-gnu-debuglink=spin.debug", "spin");
        Path recording = record(spin, "-B");
        Path sysroot = folder.resolve("sysroot");
        Path inSysroot = sysroot.resolve(built.toRealPath().toString().substring(1));
        Files.createDirectories(inSysroot.getParent());
        Files.move(built, inSysroot);

        Pack pack = pack(
                recording, new SymbolOptions(List.of(), sysroot, List.of(), null, null, false, List.of()), "p.tar");

        assertThat(stacks(openElsewhere(pack.file()))).anyMatch(stack -> stack.endsWith(SPINNING));
        assertThat(pack.summary()).anyMatch(line -> line.startsWith("Not found: ") && line.contains("libc.so.6"));
    }

    @ParameterizedTest
    @CsvSource({"a.tar.zst,ZSTD", "a.tar.xz,XZ", "a.tar.bz2,BZIP2", "a.tgz,GZIP", "a.pack,GZIP", "a.tar,"})
    void theNameChoosesTheCompressionAndEachOpensAlike(String name, Compression compression) throws IOException {
        Path file = pack(EXAMPLE, SymbolOptions.DEFAULT, name).file();
        assertThat(Compression.of(file)).isEqualTo(compression);
        assertThat(stacks(openElsewhere(file))).isEqualTo(stacks(openElsewhere(EXAMPLE)));
    }

    @Test
    void aThreadsFolderWhoseFirstCpuWasIdleKeepsItsSamples() throws Exception {
        Path threads = record(Spinner.build(folder.resolve("spin")), "--threads");
        int parts = threads.toFile().list().length - 1;
        Files.move(threads.resolve("data.0"), threads.resolve("data." + parts));
        Files.createFile(threads.resolve("data.0"));

        Path pack = pack(threads, SymbolOptions.DEFAULT, "threads.tar").file();

        assertThat(stacks(openElsewhere(pack))).isNotEmpty().hasSameSizeAs(stacks(openElsewhere(threads)));
    }

    @Test
    void aRecordingMadeHereWithoutBuildIdsGetsTheRunningVdso() throws Exception {
        Pack pack = pack(record(Spinner.build(folder.resolve("spin")), "-B"), SymbolOptions.DEFAULT, "here.tar");

        assertThat(pack.missing()).isEmpty();
        assertThat(Programs.run(folder, "tar", "tf", "here.tar")).contains("[vdso]");
    }

    @Test
    void aPackOfAPackIsTheSame() {
        Path first = pack(EXAMPLE, SymbolOptions.DEFAULT, "first.tar.gz").file();
        pack(first, SymbolOptions.DEFAULT, "second.tar.gz");
        assertThat(Programs.run(folder, "tar", "tf", "second.tar.gz"))
                .startsWith("perf.data\n")
                .isEqualTo(Programs.run(folder, "tar", "tf", "first.tar.gz"));
    }

    @Test
    void whatIsNoRecordingIsNotPacked() throws IOException {
        Path folded = Files.writeString(folder.resolve("x.folded"), "main;work 1\n");
        assertThatThrownBy(() -> pack(folded, SymbolOptions.DEFAULT, "x.tar"))
                .hasMessageContaining("share it as it is");
        assertThat(folder.resolve("x.tar")).doesNotExist();
    }

    @Test
    void aRecordedPathCannotLeaveThePack() {
        PackContents contents = new PackContents();
        String path = "/opt/../../../etc/x";
        contents.accept(new UsedFile(path, UsedFile.Role.CODE, path, new BuildId("abcdef"), null, Bytes.EMPTY));
        contents.accept(new UsedFile(path, UsedFile.Role.JIT_MAP, "/../tmp/perf-7.map", null, null, Bytes.EMPTY));
        assertThat(contents.files()).containsOnlyKeys("etc/x/abcdef/elf", "tmp/perf-7.map");
        assertThat(contents.links()).containsEntry(".build-id/ab/cdef", "../../etc/x/abcdef");
    }

    private Path record(Path spin, String buildIds) throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        String flags = " -q -N -e cpu-clock:u -F 499 --user-callchains --call-graph dwarf -o recorded.data ";
        Programs.run(folder, "sh", "-c", "perf record " + buildIds + flags + spin + " 100");
        return folder.resolve("recorded.data");
    }

    private Pack pack(Path recording, SymbolOptions symbols, String name) {
        return Packer.pack(recording, symbols, folder.resolve(name), Progress.NONE);
    }
}
