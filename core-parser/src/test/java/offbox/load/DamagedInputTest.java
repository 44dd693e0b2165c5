package offbox.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import offbox.arch.Architectures;
import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.UnwindTables;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.testing.Checkout;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.XZInputStream;

/** Whatever is changed in a recording or in unwind tables, the outcome is a profile or a clear refusal. */
@Tag("slow")
class DamagedInputTest {
    private static final int ROUNDS = Integer.getInteger("offbox.mutations", 60);
    private static final int SAMPLES_KEPT = 6;

    @TempDir
    static Path folder;

    private static int files;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x64-cpu/deep",
                "x64-cpu/zstd",
                "arm64-cpu/fp",
                "arm32-cpu/syscalls",
                "s390x-cpu/perf",
                "ppc64le-cpu/perf"
            })
    void changedBytesOfARecording(String name) throws IOException {
        byte[] recording = unpacked(name);
        Random random = new Random(name.hashCode());
        int opened = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] changed = recording.clone();
            // The header and the features, at the two ends, have most of the structure.
            scramble(changed, 0, 3000, random.nextInt(3), random);
            scramble(changed, changed.length - 8000, 8000, random.nextInt(20), random);
            scramble(changed, 0, changed.length, random.nextInt(3000), random);
            opened += opens(changed, Shop.options(name)) ? 1 : 0;
        }
        assertThat(opened).isGreaterThan(ROUNDS / 4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"x64-cpu", "x64-compat32", "arm64-pac", "arm32-cpu", "arm32-exidx", "riscv64-cpu", "s390x-cpu"})
    void changedUnwindTablesLoseNoSample(String fixture, @TempDir Path binaries) throws IOException {
        String name = fixture + "/perf";
        Path recording = RecordingBuilder.write(binaries, unpacked(name));
        byte[] program = Files.readAllBytes(Checkout.fixture("arch/" + fixture + "/shop"));
        int samples = Shop.load(name).samples().size();
        Random random = new Random(name.hashCode());
        for (int round = 0; round < ROUNDS / 3; round++) {
            byte[] changed = program.clone();
            for (Section section : ElfFile.of(Bytes.of(program)).sections()) {
                if (section.name().matches(".*_frame.*|.ARM.ex.*") && section.size() > 0) {
                    scramble(changed, (int) section.offset(), (int) section.size(), random.nextInt(12), random);
                }
            }
            LoadOptions options = Shop.optionsWith(Files.write(binaries.resolve("shop" + round), changed));

            assertThat(ProfileLoader.load(recording, options, Progress.NONE)
                            .samples()
                            .size())
                    .isEqualTo(samples);
        }
    }

    @MethodSource("recordings")
    @FuzzTest(maxDuration = "3m")
    void anyRecordingOpensOrIsRefused(byte[] recording) throws IOException {
        opens(
                recording,
                Shop.optionsWith(Checkout.fixture("arch/x64-cpu/shop"), Checkout.fixture("arch/s390x-cpu/shop")));
    }

    @MethodSource("libraries")
    @FuzzTest(maxDuration = "3m")
    void anyTableGivesARuleForItsOwnAddressOrNone(byte[] library) {
        ElfFile file;
        try {
            file = ElfFile.of(Bytes.of(library));
        } catch (MalformedException notElf) {
            return;
        }
        UnwindTables tables = new UnwindTables(
                file, () -> null, Architectures.named(file.wordSize() == 4 ? "arm" : "x86_64"), damage -> {});
        for (long address = 0x300; address < 0x1400; address += 14) {
            FrameRule rule = tables.ruleAt(address);
            assertThat(rule == null || rule.origin().start() <= address).isTrue();
        }
    }

    static List<byte[]> recordings() throws IOException {
        return List.of(
                RecordingBuilder.usual()
                        .comm(7, 1, "a", true)
                        .fork(7, 8, 2)
                        .sample(8, 3, RecordingBuilder.USER, 16)
                        .asPipe(),
                beginning("x64-cpu/deep"),
                beginning("arm32-cpu/syscalls"),
                beginning("s390x-cpu/perf"));
    }

    static List<byte[]> libraries() throws IOException {
        return List.of(
                Files.readAllBytes(Checkout.fixture("arch/x64-cpu/libcodec.so")),
                Files.readAllBytes(Checkout.fixture("arch/arm32-cpu/libcodec.so")),
                Files.readAllBytes(Checkout.fixture("arch/arm32-exidx/libcodec.so")));
    }

    /** The recording with only its first samples, and its features moved up behind them. */
    private static byte[] beginning(String name) throws IOException {
        byte[] whole = unpacked(name);
        ByteBuffer file =
                ByteBuffer.wrap(whole).order(whole[0] == 'P' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        int start = (int) file.getLong(40);
        int end = start + (int) file.getLong(48);
        int cut = start;
        for (int samples = 0; samples < SAMPLES_KEPT; cut += file.getChar(cut + 6)) {
            samples += file.getInt(cut) == RecordingBuilder.SAMPLE ? 1 : 0;
        }
        file.putLong(48, cut - start);
        for (int feature = 0; feature < Long.bitCount(file.getLong(72)); feature++) {
            file.putLong(end + 16 * feature, file.getLong(end + 16 * feature) - (end - cut));
        }
        return ByteBuffer.allocate(cut + whole.length - end)
                .put(whole, 0, cut)
                .put(whole, end, whole.length - end)
                .array();
    }

    private static boolean opens(byte[] recording, LoadOptions options) throws IOException {
        // A file that is mapped cannot be written again on every system.
        Path file = Files.write(folder.resolve("perf" + files++), recording);
        try {
            Profile profile = ProfileLoader.load(file, options, Progress.NONE);
            for (int row = 0; row < profile.samples().size(); row++) {
                assertThat(profile.samples().stack(row) < profile.stacks().size())
                        .isTrue();
            }
            return true;
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageContaining(file.getFileName().toString());
            return false;
        } finally {
            file.toFile().delete();
        }
    }

    private static void scramble(byte[] bytes, int start, int length, int changes, Random random) {
        for (int i = 0; i < changes; i++) {
            bytes[start + random.nextInt(length)] =
                    (byte) (random.nextBoolean() ? random.nextInt() : -random.nextInt(2));
        }
    }

    private static byte[] unpacked(String name) throws IOException {
        try (InputStream in = new XZInputStream(Files.newInputStream(Shop.recording(name)))) {
            return in.readAllBytes();
        }
    }
}
