package offbox.perfdata;

import static offbox.testing.RecordingBuilder.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.profile.Profile;
import offbox.testing.Prerequisites;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import offbox.testing.Stacks;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same records give the same profile in every form that perf or its user may store them in. */
class ContainersTest {
    private static final int SAMPLE_SIZE = 72;

    @TempDir
    Path folder;

    private static RecordingBuilder recordingOf(int samples) {
        RecordingBuilder recording = RecordingBuilder.usual().mmap(7, 0, 0x100000, 0x100000, "/bin/app");
        for (int i = 0; i < samples; i++) {
            recording.sample(7, i + 1, USER, 0x100000 + i);
        }
        return recording;
    }

    private static List<String> stacksOf(int samples) {
        return IntStream.range(0, samples)
                .mapToObj(i -> "app+0x" + Integer.toHexString(i))
                .toList();
    }

    private Profile load(byte[] recording) {
        return load(RecordingBuilder.write(folder, recording));
    }

    private static Profile load(Path file) {
        return ProfileLoader.load(file, Shop.optionsWith(), Progress.NONE);
    }

    @Test
    void readsThePipeForm() {
        Profile profile = load(recordingOf(3).asPipe());

        assertThat(Stacks.joined(profile)).isEqualTo(stacksOf(3));
        assertThat(profile.info().arch()).isEqualTo("x86_64");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "xz", "zstd", "bzip2"})
    void readsARecordingThatIsItselfCompressed(String format) throws IOException, CompressorException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (var out = new CompressorStreamFactory().createCompressorOutputStream(format, packed)) {
            out.write(recordingOf(3).asFile());
        }

        assertThat(Stacks.joined(load(packed.toByteArray()))).isEqualTo(stacksOf(3));
    }

    /** Records and zstd blocks straddle the outer records, there are several batches, and the frame is never closed. */
    @ParameterizedTest
    @ValueSource(ints = {81, 83})
    void readsCompressedRecords(int type) throws IOException {
        RecordingBuilder recording = recordingOf(40_000);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        byte[] stream;
        try (ZstdOutputStream out = new ZstdOutputStream(packed)) {
            out.write(recording.takeRecords());
            out.flush();
            stream = packed.toByteArray();
        }
        for (int at = 0; at < stream.length; at += 1001) {
            byte[] piece = Arrays.copyOfRange(stream, at, Math.min(stream.length, at + 1001));
            recording.record(
                    type,
                    0,
                    type == 81
                            ? recording.words().bytes(piece)
                            : recording.words().u64(piece.length).bytes(piece).bytes(new byte[-piece.length & 7]));
            recording.record(68, 0, recording.words());
        }

        Profile profile = load(recording.asFile());

        assertThat(Stacks.joined(profile)).isEqualTo(stacksOf(40_000));
        assertThat(Stacks.diagnostics(profile)).doesNotContain("damaged");
    }

    @Test
    void readsEveryWholeSampleOfARecordingThatIsCutAnywhere() {
        RecordingBuilder recording = recordingOf(3);
        byte[] whole = recording.asFile();
        int recordsEnd = whole.length - recording.features(0).length;
        for (int size = 0; size < whole.length; size++) {
            byte[] cut = Arrays.copyOf(whole, size);
            if (size < recording.header(0).length) {
                assertThatThrownBy(() -> load(cut)).isInstanceOf(InputException.class);
            } else {
                Profile profile = load(cut);
                int lost = Math.max(0, (recordsEnd - size + SAMPLE_SIZE - 1) / SAMPLE_SIZE);
                assertThat(Stacks.joined(profile)).isEqualTo(stacksOf(Math.max(0, 3 - lost)));
                assertThat(Stacks.diagnostics(profile)).contains("cut off");
            }
        }
    }

    @Test
    void findsItsWayPastOverwrittenBytes() {
        RecordingBuilder recording = recordingOf(20);
        byte[] bytes = recording.asFile();
        int tenth = bytes.length - recording.features(0).length - 11 * SAMPLE_SIZE;
        Arrays.fill(bytes, tenth, tenth + SAMPLE_SIZE, (byte) 0);

        Profile profile = load(bytes);

        assertThat(Stacks.joined(profile)).hasSize(19).doesNotContain("app+0x9").endsWith("app+0x13");
        assertThat(Stacks.diagnostics(profile)).contains("72 bytes held no whole record; 19 whole samples");
    }

    /** A hardware trace of 5 GB, which is a hole in the file, lies between the two samples. */
    @Test
    void readsBeyondFourGigabytes() throws IOException {
        Prerequisites.require(
                System.getProperty("os.name").equals("Linux"), "files with holes are not sure to be cheap here");
        long traceSize = 5L << 30;
        RecordingBuilder recording = recordingOf(1);
        byte[] before = recording
                .record(71, 0, recording.words().u64(traceSize, 0, 0, 0, 0))
                .takeRecords();
        byte[] after = recording.sample(7, 2, USER, 0x100001).takeRecords();
        Path file = RecordingBuilder.write(folder, recording.header(before.length + traceSize + after.length));
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.seek(Files.size(file));
            out.write(before);
            out.seek(out.getFilePointer() + traceSize);
            out.write(after);
            out.write(recording.features(out.getFilePointer()));
        }

        Profile profile = load(file);

        assertThat(Stacks.joined(profile)).isEqualTo(stacksOf(2));
        assertThat(profile.info().hostname()).isEqualTo("target");
    }
}
