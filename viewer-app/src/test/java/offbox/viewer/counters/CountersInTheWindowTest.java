package offbox.viewer.counters;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import offbox.analysis.Analysis;
import offbox.analysis.counters.RatioColors;
import offbox.analysis.counters.Ratios;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.tree.CallTree;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.testing.CounterRecording;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.functions.FunctionsPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.tree.TableTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CountersInTheWindowTest extends TableTest {
    private static final String EXPORT = "Export the table as CSV";

    @TempDir
    Path folder;

    private RecordingState open(CounterRecording recording) {
        return stateOf(ProfileLoader.load(recording.write(folder), LoadOptions.DEFAULT, Progress.NONE));
    }

    /** "add" runs 3 instructions a cycle and "chase" 0.5, which makes 1.75 in all. */
    private RecordingState counters() {
        return open(CounterRecording.of("cycles", "instructions")
                .samples(10, 0, 100, "main;add")
                .samples(30, 1, 100, "main;add")
                .samples(10, 0, 100, "main;chase")
                .samples(5, 1, 100, "main;chase"));
    }

    @Test
    void theFunctionsHaveTheirRatios() throws IOException {
        RecordingState state = counters();
        show(() -> new FunctionsPane(state));

        assertThat(exported(EXPORT, folder))
                .containsExactlyInAnyOrder(
                        "Function,Self,Self %,IPC (self),Total,Total %,instructions (self)",
                        "add,1000,50.0000,3.000000,1000,50.0000,3000",
                        "chase,1000,50.0000,0.500000,1000,50.0000,500",
                        "main,0,0.0000,,2000,100.0000,0");
    }

    @Test
    void aDataSourceLeadsToTheFunctionsThatUsedIt() {
        RecordingState state = open(new CounterRecording()
                .event("cpu/mem-loads/P", CounterRecording.RAW, 0x1cd, 0, CounterRecording.WEIGHT)
                .access(0, "sum", 0x7000, 30, 0x68100142L)
                .access(0, "sum", 0x7000, 30, 0x68100142L)
                .access(0, "chase", 0x9040, 400, 0x1a10101042L));
        show(() -> new FunctionsPane(state));
        assertThat(texts()).doesNotContain("Core type");

        clickOn("Data source");
        clickOn(cell("Functions", "load RAM hit, TLB miss"));

        assertThat(rows("Its functions")).containsExactly("chase 100/100");
    }

    @Test
    void theColoursMenuOffersRatiosAndTheLegendHasTheirScale() {
        RecordingState state = counters();
        show(() -> new FlamePane(state));

        clickOn(named("Colours"));
        clickOn("Colour by IPC");
        settle();

        assertThat(texts()).contains("≤ 0.58", "1.75", "≥ 5.25");
    }

    @Test
    void fewerInstructionsACycleAreRedAndMoreAreBlue() {
        Analysis analysis = counters().analysis();
        CallTree tree = analysis.topDown();
        RatioColors ratios = new RatioColors(analysis, tree, Ratios.named(analysis, "ipc"));
        Map<String, Integer> redLessBlue = new HashMap<>();
        for (int node : tree.children(tree.children(CallTree.ROOT)[0])) {
            int fill = ratios.fill(node, new FlameColors(FlameColors.Scheme.FUNCTION, false));
            redLessBlue.put(tree.name(node), (fill >> 16 & 0xff) - (fill & 0xff));
        }

        assertThat(redLessBlue.get("chase")).isGreaterThan(50);
        assertThat(redLessBlue.get("add")).isLessThan(-50);
    }
}
