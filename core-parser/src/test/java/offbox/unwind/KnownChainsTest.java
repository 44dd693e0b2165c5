package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import offbox.unwind.tree.StackTree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A chain or a tail that was seen before must give what reading it anew would. */
class KnownChainsTest {
    private static final long CODE = 0x400000;
    private static final long KERNEL_CODE = 0xffffffff81000000L;
    private static final int SAMPLES = 6000;
    private static final int ODD_CHAINS = 80_000;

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

    @Test
    void postponedChainsOfEveryShapeGetTheStacksThatTheyHaveInASmallRecording(@TempDir Path folder) {
        Profile large = oddChainsFrom(0, folder);
        Profile small = oddChainsFrom(ODD_CHAINS - 2000, folder);

        assertThat(large.stacks().size()).isGreaterThan(8 * StackTree.FITS_THE_CACHE);
        assertThat(small.stacks().size()).isLessThan(StackTree.FITS_THE_CACHE);
        assertThat(IntStream.range(ODD_CHAINS - 2000, ODD_CHAINS).mapToObj(row -> named(large, row)))
                .containsExactlyElementsOf(IntStream.range(0, 2000)
                        .mapToObj(row -> named(small, row))
                        .toList());
    }

    /** Chains with and without kernel and user parts, with stray addresses, and repeats of the chain before. */
    private static Profile oddChainsFrom(int first, Path folder) {
        Random random = new Random(5);
        RecordingBuilder recording = RecordingBuilder.usual()
                .kernel(KERNEL_CODE, 0x1000)
                .mmap(1, 1, CODE, 0x1000, "/gone/first")
                .mmap(2, 1, CODE, 0x1000, "/gone/other")
                .mmap(1, ODD_CHAINS - 1000, CODE, 0x1000, "/gone/second");
        LongArrayList chain = new LongArrayList();
        for (int sample = 0; sample < ODD_CHAINS; sample++) {
            if (sample == 0 || random.nextInt(4) > 0) {
                chain.clear();
                int parts = random.nextInt(8);
                if (parts < 3) {
                    chain.add(RecordingBuilder.KERNEL);
                    random.longs(1 + random.nextInt(5), 1, 4).forEach(place -> chain.add(KERNEL_CODE + 0x100 * place));
                }
                if (parts > 0) {
                    chain.add(RecordingBuilder.USER);
                    random.longs(1 + random.nextInt(30), 0, 17).forEach(place -> chain.add(CODE + 0x100 * place + 1));
                }
            }
            int pid = 1 + random.nextInt(2);
            if (sample >= first) {
                recording.sample(pid, 2 + sample, chain.toLongArray());
            }
        }
        return ProfileLoader.load(
                RecordingBuilder.write(folder, recording.asFile()), Shop.optionsWith(), Progress.NONE);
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
