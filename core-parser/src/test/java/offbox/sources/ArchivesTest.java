package offbox.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Progress;
import offbox.testing.Damage;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ArchivesTest {
    private static final String LONG_PATH = "/opt/" + "läng/".repeat(30) + "app";

    @TempDir
    Path folder;

    private final Problems problems = new Problems();

    private Cache cache() {
        return new Cache(folder.resolve("home/cache"), 1L << 30);
    }

    private Archive archive(byte[] content) throws IOException {
        return new Archive(Files.write(folder.resolve("given.tar"), content), cache(), Progress.NONE, problems);
    }

    private static String contentAt(Archive archive, String path) throws IOException {
        List<Candidate> found = archive.at(path);
        return found.isEmpty() ? null : Files.readString(found.get(0).file());
    }

    private List<String> filesWritten() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(path -> !Files.isDirectory(path) && !path.endsWith("given.tar"))
                    .map(path -> folder.relativize(path).toString().replace('\\', '/'))
                    .toList();
        }
    }

    private void assertRefused(byte[] content, String reason) throws IOException {
        assertThat(archive(content).isWhole()).isFalse();
        assertThat(problems.all())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("is refused", reason);
        assertThat(filesWritten()).isEmpty();
    }

    private static byte[] gzip(byte[] piece, int times) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            for (int i = 0; i < times; i++) {
                out.write(piece);
            }
        }
        return packed.toByteArray();
    }

    static List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (int longNames : new int[] {TarArchiveOutputStream.LONGFILE_GNU, TarArchiveOutputStream.LONGFILE_POSIX}) {
            seeds.add(new Tar(longNames)
                    .file(LONG_PATH, "code")
                    .symbolicLink("bin/soft", ".." + LONG_PATH)
                    .hardLink("bin/hard", LONG_PATH)
                    .bytes());
        }
        return seeds;
    }

    @Test
    void longNamesAndLinksAreReadInBothDialects() throws IOException {
        for (byte[] content : seeds()) {
            Archive archive = archive(content);

            for (String path : List.of(LONG_PATH, "/bin/soft", "/bin/hard")) {
                assertThat(contentAt(archive, path)).as(path).isEqualTo("code");
            }
        }
    }

    @Test
    void noNameOrLinkWritesOrReadsOutsideTheCache() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "mine");
        Archive archive = archive(new Tar()
                .file("../../../escaped", "1")
                .file(folder + "/absolute", "2")
                .symbolicLink("door", folder.toString())
                .file("door/through-link", "3")
                .symbolicLink("peek", secret.toString())
                .hardLink("grab", secret.toString())
                .bytes());

        assertThat(contentAt(archive, "/escaped")).isEqualTo("1");
        assertThat(contentAt(archive, "/peek")).isNull();
        assertThat(contentAt(archive, "/grab")).isNull();
        assertThat(filesWritten()).allMatch(path -> path.startsWith("home/cache/") || path.equals("secret"));
    }

    @Test
    void linksThatLoopLeadNowhere() throws IOException {
        Archive archive = archive(new Tar()
                .symbolicLink("a", "b")
                .symbolicLink("b", "/a")
                .symbolicLink("twice", "twice/twice")
                .file("app", "code")
                .bytes());

        assertThat(contentAt(archive, "/a")).isNull();
        assertThat(contentAt(archive, "/twice/app")).isNull();
        assertThat(contentAt(archive, "/app")).isEqualTo("code");
    }

    @ParameterizedTest
    @ValueSource(longs = {300L << 20, 1L << 40, Long.MAX_VALUE})
    void aBombIsRefusedByItsHeader(long size) throws IOException {
        byte[] start = Arrays.copyOf(Tar.header("zeros", TarConstants.LF_NORMAL, size), 4096);

        assertRefused(gzip(start, 1), "the limit for an archive of its size");
    }

    @Test
    void endlessEntriesAreRefused() throws IOException {
        byte[] thousand = gzip(Tar.header("d/", TarConstants.LF_DIR, 0), 1000);
        ByteArrayOutputStream streams = new ByteArrayOutputStream();
        IntStream.rangeClosed(0, ArchiveUnpacker.MOST_ENTRIES / 1000).forEach(i -> streams.writeBytes(thousand));

        assertRefused(streams.toByteArray(), "more than 500,000 files");
    }

    @Test
    void endlessNestingIsRefused() throws IOException {
        byte[] nested = new Tar().file("app", "code").bytes();
        for (int depth = 0; depth <= ArchiveUnpacker.DEEPEST_NESTING; depth++) {
            nested = new Tar().file("inner.tar.gz", gzip(nested, 1)).bytes();
        }

        assertRefused(nested, "nested more than 2 deep");
    }

    @Test
    void aCutArchiveGivesTheFilesBeforeTheCut() throws IOException {
        byte[] whole =
                new Tar().file("first", "1").file("second", new byte[2000]).bytes();
        Archive archive = archive(Arrays.copyOf(whole, 2500));

        assertThat(contentAt(archive, "/first")).isEqualTo("1");
        assertThat(contentAt(archive, "/second")).isNull();
        assertThat(problems.all().get(0).message()).contains("cut off", "1 file before the damage");
    }

    @Test
    void anArchiveIsUnpackedOnceUntilItChanges() throws IOException {
        Path file = Files.write(
                folder.resolve("given.tar"), new Tar().file("app", "old").bytes());
        FileTime written = Files.getLastModifiedTime(file);
        Path first = Archives.unpack(file, cache(), Progress.NONE).folder();

        Progress failsIfItWorks = (stage, fraction) -> assertThat(stage).isNull();
        assertThat(Archives.unpack(file, cache(), failsIfItWorks).folder()).isEqualTo(first);

        Archive changed = archive(new Tar().file("app", "new").bytes());
        Files.setLastModifiedTime(file, written);
        assertThat(contentAt(changed, "/app")).isEqualTo("new");
    }

    @Test
    void anInterruptedUnpackingLeavesNothingBehind() throws IOException {
        Path file = Files.write(
                folder.resolve("given.tar"),
                new Tar().file("app", new byte[1 << 20]).bytes());
        try {
            assertThatThrownBy(() -> Archives.unpack(
                            file,
                            cache(),
                            (stage, fraction) -> Thread.currentThread().interrupt()))
                    .isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }

        assertThat(filesWritten()).isEmpty();
    }

    @Test
    void changedOrCutArchivesNeverThrow() throws IOException {
        for (byte[] seed : seeds()) {
            Damage.copies(seed, 2000).forEach(this::anyTarEndsOrFailsClearly);
        }
    }

    /** Checksums are set right first; hardly any change would get past them. */
    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyTarEndsOrFailsClearly(byte[] content) {
        byte[] mended = content.clone();
        for (int block = 0; block + TarEntries.BLOCK <= mended.length; block += TarEntries.BLOCK) {
            if (mended[block + 257] == 'u') {
                Arrays.fill(mended, block + 148, block + 156, (byte) ' ');
                long sum = TarUtils.computeCheckSum(Arrays.copyOfRange(mended, block, block + TarEntries.BLOCK));
                TarUtils.formatCheckSumOctalBytes(sum, mended, block + 148, 8);
            }
        }
        TarEntries tar = new TarEntries(new ByteArrayInputStream(mended));
        try {
            for (TarArchiveEntry entry = tar.next(); entry != null; entry = tar.next()) {
                assertThat((long) tar.readAllBytes().length).isEqualTo(entry.getSize());
                assertThat(TargetPaths.normalize(entry.getName()) + "/").doesNotContain("/../");
            }
        } catch (IOException e) {
            assertThat(e instanceof EOFException || e.getMessage() != null).isTrue();
        }
    }
}
