package offbox.analysis.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.Event;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.profile.causes.RandomSchedule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostChangesTest {
    private static final int NODES = 1_100_000;
    private static final int SAMPLES = 40_000;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theyLeadFromTheWholeTreeToThatOfClippedWaits(long seed) {
        Profile profile = new RandomSchedule(seed, false).play();
        Analyzer analyzer = new Analyzer(profile);
        long length = profile.endNanos() - profile.startNanos();
        Query path = Query.DEFAULT.withCost(CostKind.CRITICAL_PATH);
        TopDownTree whole = analyzer.analyze(path).byFunction();
        SelectedRows rows = analyzer.analyze(path.withTime(new TimeRange(length / 10, length - length / 10)))
                .rows();
        SelectedRows.Rest rest = Objects.requireNonNull(rows.rest());
        assertThat(rest.clipped().size()).isPositive();

        CostChanges changes = new CostChanges(whole.shape, rest);

        TopDownTree summed = TopDownTree.of(whole.shape, rows);
        for (int node = 0; node < whole.size(); node++) {
            int end = whole.subtreeEnd(node);
            assertThat(whole.total(node) + changes.weight(node, end)).isEqualTo(summed.total(node));
            assertThat(whole.totalCount(node) + changes.count(node, end)).isEqualTo(summed.totalCount(node));
        }
    }

    @Test
    void aHugeTreeLessAFewRowsHasTheCostsOfTheOthers() {
        Analysis analysis =
                new Analyzer(hugeProfile()).analyze(Query.DEFAULT.withTime(new TimeRange(SAMPLES / 4, SAMPLES)));
        TopDownTree tree = analysis.byFunction();
        TopDownTree summed = TopDownTree.of(tree.shape, analysis.rows());

        assertThat(tree.size()).isEqualTo(NODES + 1);
        assertThat(tree.totalCount(CallTree.ROOT)).isEqualTo(SAMPLES * 3 / 4);
        assertSameCosts(tree, summed);
        assertSameCosts(tree.forFullPass(), summed);
    }

    private static void assertSameCosts(TopDownTree tree, TopDownTree summed) {
        assertThat(IntStream.range(0, tree.size())
                        .filter(node -> tree.total(node) != summed.total(node)
                                || tree.self(node) != summed.self(node)
                                || tree.totalCount(node) != summed.totalCount(node)
                                || tree.selfCount(node) != summed.selfCount(node)
                                || tree.hasChildren(node) != summed.hasChildren(node))
                        .findFirst())
                .isEmpty();
    }

    /** Each stack but the last ones calls two functions. There is a sample in each nanosecond. */
    private static Profile hugeProfile() {
        StackTable.Builder stacks = new StackTable.Builder();
        for (String name : List.of("left", "right")) {
            stacks.addFrame(
                    StackFrame.of(stacks.function(new Function(Function.Kind.NAMED, name, name, Function.NO_BINARY))));
        }
        for (int stack = 0; stack < NODES; stack++) {
            stacks.addStack(stack / 2 - 1, stack % 2);
        }
        Random random = new Random(1);
        SampleTable.Builder samples = new SampleTable.Builder(SAMPLES);
        for (int row = 0; row < SAMPLES; row++) {
            samples.add(row, 0, 0, 0, 1 + random.nextInt(1000), random.nextInt(NODES), StackQuality.COMPLETE);
        }
        Profile small = new RandomSchedule(1, false).play();
        return new Profile.Builder(small.info(), stacks.build(), samples.build())
                .events(List.of(new Event("cpu-clock", Event.Kind.CLOCK, 1000, 0, null)))
                .threads(small.threads())
                .build();
    }
}
