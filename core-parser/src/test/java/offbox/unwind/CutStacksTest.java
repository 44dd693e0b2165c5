package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.profile.Profile;
import offbox.profile.StackQuality;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import offbox.testing.Stacks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.XZInputStream;

/** Two callers take turns to enter one recursion at the same addresses, far deeper than perf's copy. */
@Tag("slow")
class CutStacksTest {
    private static final String DEEP = "x64-cpu/deep";
    private static final int DEPTH = 41;

    private static List<List<String>> pathsToLeaves(Profile profile) {
        return Shop.paths(profile).stream()
                .filter(path -> path.contains("json_leaf") || path.contains("xml_leaf"))
                .toList();
    }

    @Test
    void joinsWhatAllWitnessesShareAndLeavesAGapForTheCaller() {
        Profile profile = Shop.load(DEEP);
        List<List<String>> joined =
                pathsToLeaves(profile).stream().filter(Shop::reachesRoot).toList();

        assertThat(joined).hasSizeGreaterThan(180).allSatisfy(path -> {
            assertThat(path).containsSequence("main", "run_deep", Shop.GAP, "descend");
            assertThat(path).filteredOn("descend"::equals).hasSize(DEPTH);
        });
        assertThat(Stacks.diagnostics(profile)).contains("deeper than the 8,192 bytes", "--call-graph dwarf,28672");
    }

    @Test
    void theLargerCopyShowsThatDepthAndBothCallers() {
        assertThat(pathsToLeaves(Shop.load("x64-cpu/deep-full"))).isNotEmpty().allSatisfy(path -> {
            assertThat(path).containsSequence("run_deep", path.contains("xml_leaf") ? "parse_xml" : "parse_json");
            assertThat(path).filteredOn("descend"::equals).hasSize(DEPTH);
        });
    }

    @Test
    void withoutRepairCutStacksHangUnderIncomplete() {
        Profile profile =
                ProfileLoader.load(Shop.recording(DEEP), Shop.options(DEEP).withRepair(false), Progress.NONE);

        assertThat(Stacks.joined(profile))
                .filteredOn(stack -> stack.contains("_leaf"))
                .isNotEmpty()
                .allMatch(stack -> stack.startsWith("[incomplete];descend;"));
        assertThat(IntStream.range(0, profile.samples().size()).mapToObj(profile.samples()::quality))
                .contains(StackQuality.CUT)
                .doesNotContain(StackQuality.REPAIRED);
    }

    /** In the first 80 samples, for one, the only witness of the cut part is the wrong caller for half of them. */
    @Test
    void noBeginningOfTheRecordingGetsAnInventedFrame(@TempDir Path folder) throws IOException {
        byte[] whole;
        try (InputStream in = new XZInputStream(Files.newInputStream(Shop.recording(DEEP)))) {
            whole = in.readAllBytes();
        }
        for (int samples = 20; samples <= 340; samples += 10) {
            Path beginning = RecordingBuilder.write(folder, firstSamples(whole, samples));
            List<List<String>> paths = Shop.paths(ProfileLoader.load(beginning, Shop.options(DEEP), Progress.NONE));

            assertThat(paths).hasSize(samples).allMatch(Shop::isPossible);
        }
    }

    /** Turns the later samples into records that mean nothing, so that the file stays whole. */
    private static byte[] firstSamples(byte[] whole, int samples) {
        ByteBuffer file = ByteBuffer.wrap(Arrays.copyOf(whole, whole.length)).order(ByteOrder.LITTLE_ENDIAN);
        int seen = 0;
        for (int at = file.getInt(40); at < file.getInt(40) + file.getInt(48); at += file.getChar(at + 6)) {
            if (file.getInt(at) == RecordingBuilder.SAMPLE && ++seen > samples) {
                file.putInt(at, 68);
            }
        }
        return file.array();
    }
}
