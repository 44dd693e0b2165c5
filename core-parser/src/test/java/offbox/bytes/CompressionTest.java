package offbox.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import offbox.diagnostics.MalformedException;
import offbox.testing.Programs;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CompressionTest {
    @ParameterizedTest
    @CsvSource({"gzip, gz, GZIP", "xz, xz, XZ", "zstd, zst, ZSTD", "bzip2, bz2, BZIP2"})
    void readsWhatTheRealToolWroteAlsoConcatenated(String tool, String ending, Compression kind, @TempDir Path folder)
            throws IOException {
        byte[] content = text(300_000);
        Files.write(folder.resolve("file"), content);
        Programs.run(folder, tool, "-1", "file");
        byte[] packed = Files.readAllBytes(folder.resolve("file." + ending));

        assertThat(Compression.of(Bytes.of(packed))).isEqualTo(kind);
        assertThat(decode(twice(packed))).isEqualTo(twice(content));
    }

    @Test
    void plainContentPassesThrough() throws IOException {
        assertThat(decode("BZh is no magic".getBytes(UTF_8))).asString(UTF_8).isEqualTo("BZh is no magic");
    }

    @Test
    void bzip2KeepsEveryShapeOfContent() throws IOException {
        byte[] noise = new byte[250_000];
        new Random(1).nextBytes(noise);
        for (byte[] content : List.of(
                new byte[0],
                new byte[1],
                new byte[4],
                new byte[5],
                new byte[3_000_000],
                "ab".repeat(3000).getBytes(UTF_8),
                "aaaabbbbbccc".repeat(500).getBytes(UTF_8),
                noise)) {
            assertThat(Arrays.mismatch(decode(bzip2(content)), content))
                    .as("first difference in %d bytes", content.length)
                    .isEqualTo(-1);
        }
    }

    @Test
    void bzip2BlockMayHoldTheBitsThatStartABlock() throws IOException {
        // A block lists the byte values that it uses as rows of 16 bits, so these spell the mark 0x314159265359.
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (int value = 0; value < 48; value++) {
            if ((0x314159265359L >>> (47 - value) & 1) != 0) {
                content.write(value);
            }
        }
        assertThat(decode(bzip2(content.toByteArray()))).isEqualTo(content.toByteArray());
    }

    @Test
    void cutBzip2GivesItsWholeBlocksAndThenSaysSo() throws IOException {
        byte[] content = text(350_000);
        byte[] packed = bzip2(content);
        try (InputStream in = Compression.decompressing(new ByteArrayInputStream(packed, 0, packed.length - 200))) {
            assertThat(in.readNBytes(290_000)).isEqualTo(Arrays.copyOf(content, 290_000));
            assertThatThrownBy(in::readAllBytes).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void changedOrCutBzip2IsNeverMisread() throws IOException {
        byte[] content = text(3000);
        byte[] packed = bzip2(content);
        Random random = new Random(7);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            byte[] damaged =
                    Arrays.copyOf(packed, round % 4 == 0 ? 11 + random.nextInt(packed.length - 11) : packed.length);
            damaged[4 + random.nextInt(damaged.length - 4)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(decode(damaged)).isEqualTo(content);
            } catch (IOException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(250);
    }

    static List<byte[]> seeds() throws IOException {
        return List.of(bzip2(text(3000)), twice(bzip2("aaaaaaab".getBytes(UTF_8))));
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyBzip2DecodesOrFailsClearly(byte[] packed) {
        try {
            assertThat(Compression.BZIP2.decode(Bytes.of(packed), 1 << 20).size())
                    .isLessThanOrEqualTo(1 << 20);
        } catch (MalformedException e) {
            assertThat(e.getMessage()).doesNotContain("null");
        }
    }

    @Test
    void decodingInMemoryStopsAtTheLimit() throws IOException {
        Bytes packed = Bytes.of(bzip2(new byte[1001]));
        assertThat(Compression.BZIP2.decode(packed, 1001).size()).isEqualTo(1001);
        assertThatThrownBy(() -> Compression.BZIP2.decode(packed, 1000))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("limit");
    }

    private static byte[] text(int length) {
        Random random = new Random(length);
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(Integer.toHexString(random.nextInt(1 << 20))).append(" T function\n");
        }
        return text.toString().getBytes(UTF_8);
    }

    private static byte[] twice(byte[] once) {
        byte[] both = Arrays.copyOf(once, 2 * once.length);
        System.arraycopy(once, 0, both, once.length, once.length);
        return both;
    }

    private static byte[] bzip2(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(packed, 1)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    private static byte[] decode(byte[] packed) throws IOException {
        try (InputStream in = Compression.decompressing(new ByteArrayInputStream(packed))) {
            return in.readAllBytes();
        }
    }
}
