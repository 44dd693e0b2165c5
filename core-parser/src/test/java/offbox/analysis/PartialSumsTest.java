package offbox.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import offbox.analysis.findings.UsualCauses;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.intervals.PlaceCosts;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.RowFilter;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.profile.causes.RandomSchedule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Filters test whole columns at once, and wide ones are summed by subtraction. Both must give what going row by row does. */
class PartialSumsTest {
    private static final List<CostKind> COSTS = List.of(
            CostKind.PERIOD,
            CostKind.OFF_CPU,
            CostKind.WALL,
            CostKind.SYSCALL_TIME,
            CostKind.SYSCALL_COUNT,
            CostKind.CRITICAL_PATH);

    static LongStream seeds() {
        return LongStream.range(0, 12);
    }

    private static Query randomQuery(Random random, Profile profile, CostKind cost) {
        long length = profile.endNanos() - profile.startNanos();
        Query query = Query.DEFAULT.withCost(cost);
        if (random.nextBoolean()) {
            query = query.withTime(
                    new TimeRange(random.nextLong(length / 3), length + 1 - random.nextLong(length / 3)));
        }
        return switch (random.nextInt(4)) {
            case 0 -> query.withThreads(ThreadFilter.ALL.excludingThread(1 + random.nextInt(2)));
            case 1 -> query.withFilter(query.filter().withIgnore("work1"));
            case 2 -> query.withDuration(IntervalKind.WAIT, DurationRange.atLeast(random.nextInt(400)));
            default -> query;
        };
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void subtractingGivesWhatSummingGives(long seed) {
        Analyzer analyzer = new Analyzer(new RandomSchedule(seed, false).play());
        Random random = new Random(seed);
        int subtracted = 0;
        for (int round = 0; round < 60; round++) {
            Analysis analysis =
                    analyzer.analyze(randomQuery(random, analyzer.profile(), COSTS.get(round % COSTS.size())));
            assertSummedRowByRow(analysis);
            subtracted += analysis.rows().rest() == null ? 0 : 1;
        }
        assertThat(subtracted).isGreaterThan(10);
    }

    private static void assertSummedRowByRow(Analysis analysis) {
        SelectedRows rows = analysis.rows();
        TopDownTree tree = analysis.byFunction();
        Map<String, Long> expected = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            expected.merge("thread " + rows.thread(row), rows.weight(row), Long::sum);
            expected.merge("stack " + rows.stack(row), rows.weight(row), Long::sum);
            for (int node = tree.nodeOf(rows, row); node != CallTree.NONE; node = tree.parent(node)) {
                expected.merge("node " + node, rows.weight(row), Long::sum);
                expected.merge("count " + node, 1L, Long::sum);
            }
            if (rows.isSample(row)) {
                expected.merge(
                        rows.profile().samples().quality(rows.sourceRow(row)).name(), 1L, Long::sum);
            }
        }
        Map<String, Long> found = new HashMap<>();
        for (int thread = 0; thread < rows.profile().threads().size(); thread++) {
            found.put("thread " + thread, rows.byThread().weight(thread));
        }
        for (int stack = StackTable.NONE; stack < rows.profile().stacks().size(); stack++) {
            found.put("stack " + stack, rows.byStack().weight(stack));
        }
        for (int node = 0; node < tree.size(); node++) {
            found.put("node " + node, tree.total(node));
            found.put("count " + node, (long) tree.totalCount(node));
        }
        for (StackQuality quality : StackQuality.values()) {
            found.put(quality.name(), (long) rows.byThread().samplesWith(quality));
        }
        expected.values().removeIf(sum -> sum == 0);
        found.values().removeIf(sum -> sum == 0);
        assertThat(found).as("%s", analysis.query().flags()).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSelectionHasJustTheRowsThatPassOneByOneInTimeOrder(long seed) {
        Profile profile = new RandomSchedule(seed, false).play();
        Analyzer analyzer = new Analyzer(profile);
        Random random = new Random(seed);
        for (int round = 0; round < 30; round++) {
            Query query = randomQuery(random, profile, CostKind.OFF_CPU);
            RowFilter filter = analyzer.filter(query);
            SelectedRows waits = analyzer.rows(query);
            SelectedRows samples = analyzer.rows(query.withCost(CostKind.PERIOD));
            SelectedRows both = analyzer.rows(query.withCost(CostKind.WALL));

            assertThat(IntStream.range(0, waits.size()).map(waits::sourceRow).toArray())
                    .isEqualTo(IntStream.range(0, profile.waits().size())
                            .filter(filter.of(IntervalKind.WAIT)::keeps)
                            .toArray());
            assertThat(IntStream.range(0, samples.size())
                            .map(samples::sourceRow)
                            .toArray())
                    .isEqualTo(IntStream.range(0, profile.samples().size())
                            .filter(row ->
                                    samples.measure().sums(profile.samples().event(row)) && filter.keepsSample(row))
                            .toArray());
            assertThat(IntStream.range(0, both.size()).mapToLong(both::time).toArray())
                    .isSorted();
        }
    }

    @Test
    void theCostsOfPlacesAndTheUsualCausesFollowTheFilter() {
        Profile profile = new RandomSchedule(4, false).play();
        Analyzer analyzer = new Analyzer(profile);
        Random random = new Random(4);
        for (int round = 0; round < 20; round++) {
            Analysis analysis = analyzer.analyze(randomQuery(random, profile, CostKind.OFF_CPU));
            SelectedRows rows = analysis.rows();
            Map<CodePlace, Long> costs = new HashMap<>();
            Set<Object> threads = new HashSet<>();
            for (int row = 0; row < rows.size(); row++) {
                if (rows.weight(row) > 0) {
                    costs.merge(CodePlace.of(profile, rows.stack(row)), rows.weight(row), Long::sum);
                    threads.add(rows.thread(row));
                }
            }
            costs.keySet().removeIf(place -> place.name().isEmpty());

            assertThat(PlaceCosts.highest(analysis, 2))
                    .extracting(PlaceCosts.Sum::cost)
                    .isEqualTo(costs.values().stream()
                            .sorted(Comparator.reverseOrder())
                            .limit(2)
                            .toList());
            assertThat(UsualCauses.of(analyzer, analysis.query(), "thread", profile.waits()::thread)
                            .keySet())
                    .isEqualTo(threads);
        }
    }
}
