package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A chain or a tail that was seen before must give what reading it anew would. */
class KnownChainsTest {
    private static final long CODE = 0x400000;
    private static final int SAMPLES = 6000;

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
