package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.testing.Checkout;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import offbox.unwind.tree.StackTree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A chain or a tail that was seen before must give what reading it anew would. */
class KnownChainsTest {
    private static final long CODE = 0x1_0000_0000L;
    private static final long KERNEL_CODE = 0xffffffff81000000L;
    private static final int SAMPLES = 6000;
    private static final int ODD_CHAINS = 10_000;
    private static final int MMAP = 1;
    private static final byte CALL = (byte) 0xe8;

    @Test
    void theSameAddressesMeanOtherCodeInAnotherProcessAndAfterANewMapping(@TempDir Path folder) {
        Random random = new Random(3);
        RecordingBuilder recording = RecordingBuilder.usual()
                .mmap(1, 1, CODE, 0x1000, "/gone/first")
                .mmap(2, 1, CODE, 0x1000, "/gone/other")
                .mmap(1, SAMPLES / 2, CODE, 0x1000, "/gone/second");
        List<String> expected = new ArrayList<>();
        for (int time = 2; time < SAMPLES; time++) {
            int pid = 1 + random.nextInt(2);
            long[] chain = new long[2 + random.nextInt(7)];
            chain[0] = RecordingBuilder.USER;
            StringBuilder frames = new StringBuilder();
            for (int at = 1; at < chain.length; at++) {
                long offset = 0x100L * (1 + random.nextInt(2));
                chain[at] = CODE + offset + (at == 1 ? 0 : 1);
                frames.append(pid == 2 ? "other" : time < SAMPLES / 2 ? "first" : "second")
                        .append(offset);
            }
            recording.sample(pid, time, chain);
            expected.add(frames.toString());
        }

        Profile profile = ProfileLoader.load(
                RecordingBuilder.write(folder, recording.asFile()), Shop.optionsWith(), Progress.NONE);

        assertThat(IntStream.range(0, profile.samples().size()).mapToObj(row -> spelled(profile, row)))
                .isEqualTo(expected);
    }

    @Test
    void chainsStayApartInATreeThatOutgrowsTheCache(@TempDir Path folder) {
        Random random = new Random(4);
        RecordingBuilder recording = RecordingBuilder.usual().mmap(1, 1, CODE, 0x1000, "/gone/first");
        List<String> expected = new ArrayList<>();
        for (int time = 2; time < 60_000; time++) {
            long[] chain = new long[2 + random.nextInt(24)];
            chain[0] = RecordingBuilder.USER;
            StringBuilder frames = new StringBuilder();
            for (int at = 1; at < chain.length; at++) {
                // Evenly spaced, so that a hash that is only a sum would confuse many.
                long offset = 0x100L * (1 + random.nextInt(3));
                chain[at] = CODE + offset + (at == 1 ? 0 : 1);
                frames.append("first").append(offset);
            }
            recording.sample(1, time, chain);
            expected.add(frames.toString());
        }

        Profile profile = ProfileLoader.load(
                RecordingBuilder.write(folder, recording.asFile()), Shop.optionsWith(), Progress.NONE);

        assertThat(profile.stacks().size()).isGreaterThan(4 * StackTree.FITS_THE_CACHE);
        assertThat(IntStream.range(0, profile.samples().size()).mapToObj(row -> spelled(profile, row)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86_64", "ppc64le"})
    void chainsOfEveryShapeGetTheStacksThatTheyHaveInAProcessOfTheirOwn(String arch, @TempDir Path folder)
            throws IOException {
        List<List<String>> together = oddChains(arch, false, folder);

        assertThat(together).isEqualTo(oddChains(arch, true, folder));
        if (arch.equals("x86_64")) {
            assertThat(together)
                    .anyMatch(stack -> stack.contains("[gap] 0"))
                    .anyMatch(stack -> stack.get(0).startsWith("main "));
        }
    }

    /**
     * Chains with and without kernel and user parts, in a program with frames of several kinds. Some addresses follow no
     * call, and some lie in no mapping. Nothing is known of a process that has not been met.
     */
    private static List<List<String>> oddChains(String arch, boolean apart, Path folder) throws IOException {
        Random random = new Random(5);
        Path program = Checkout.fixture("arch/x64-cpu/shop");
        long[] addresses = addressesIn(Files.readAllBytes(program), random);
        RecordingBuilder recording = new RecordingBuilder(ByteOrder.LITTLE_ENDIAN, arch)
                .event(0, RecordingBuilder.USUAL_FIELDS, 0, 0)
                .kernel(KERNEL_CODE, 0x1000);
        recording.sideRecord(
                MMAP,
                RecordingBuilder.IN_USER,
                1,
                1,
                recording.words().u32(1, 1).u64(CODE + 0x1000, 0x1000, 0x1000).name("/gone/shop"));
        LongArrayList chain = new LongArrayList();
        for (int sample = 0; sample < ODD_CHAINS; sample++) {
            if (sample == 0 || random.nextInt(8) > 0) {
                chain.clear();
                int parts = random.nextInt(8);
                if (parts < 2) {
                    chain.add(RecordingBuilder.KERNEL);
                    random.longs(1 + random.nextInt(5), 1, 4).forEach(place -> chain.add(KERNEL_CODE + 0x100 * place));
                }
                if (parts > 0) {
                    chain.add(RecordingBuilder.USER);
                    random.ints(1 + random.nextInt(6), 0, addresses.length)
                            .forEach(place -> chain.add(addresses[place]));
                }
            }
            if (apart) {
                recording.fork(1, 2 + sample, 2 + sample);
            }
            recording.sample(apart ? 2 + sample : 1, 2 + sample, chain.toLongArray());
        }
        Profile profile = ProfileLoader.load(
                RecordingBuilder.write(folder, recording.asFile()), Shop.optionsWith(program), Progress.NONE);
        return IntStream.range(0, ODD_CHAINS)
                .mapToObj(row -> named(profile, row))
                .toList();
    }

    private static long[] addressesIn(byte[] program, Random random) {
        long[] afterCalls = IntStream.range(0x1100, 0x1c00)
                .filter(at -> program[at] == CALL && (program[at + 4] == 0 || program[at + 4] == -1))
                .mapToLong(at -> CODE + at + 5)
                .toArray();
        return LongStream.concat(
                        IntStream.range(0, afterCalls.length / 8).mapToLong(index -> afterCalls[8 * index]),
                        LongStream.of(CODE + 0x1100 + random.nextInt(0xb00), 2 * CODE))
                .toArray();
    }

    private static List<String> named(Profile profile, int row) {
        StackTable stacks = profile.stacks();
        List<String> names = new ArrayList<>();
        for (int stack = profile.samples().stack(row); stack != StackTable.NONE; stack = stacks.parent(stack)) {
            names.add(stacks.function(stack).name() + " " + stacks.frame(stack).address());
        }
        return names;
    }

    private static String spelled(Profile profile, int row) {
        StackTable stacks = profile.stacks();
        return stacks.framesOf(profile.samples().stack(row)).stream()
                .map(frame -> profile.binaries()
                                .get(stacks.functions().get(frame.function()).binary())
                                .name()
                        + frame.address())
                .collect(Collectors.joining());
    }
}
