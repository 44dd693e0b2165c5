package offbox.profile.causes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.table.CostRow;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds of the critical path on any schedule. */
class CriticalPathPropertiesTest {
    private static final Query PATH = Query.DEFAULT.withCost(CostKind.CRITICAL_PATH);

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void thePiecesOfEachWaitCoverItExactly(long seed) {
        Profile profile = new RandomSchedule(seed, seed % 2 == 0).play();
        CriticalPath path = CriticalPath.of(new Analyzer(profile).causes());
        IntervalTable waits = profile.waits();
        long[] covered =
                IntStream.range(0, waits.size()).mapToLong(waits::start).toArray();

        for (int piece = 0; piece < path.size(); piece++) {
            assertThat(path.start(piece)).isEqualTo(covered[path.waitRow(piece)]);
            covered[path.waitRow(piece)] += path.length(piece);
        }

        assertThat(path.size()).isGreaterThan(waits.size());
        assertThat(covered)
                .isEqualTo(
                        IntStream.range(0, waits.size()).mapToLong(waits::end).toArray());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void itSumsToTheWallTimeOfWhateverIsChosen(long seed) {
        Profile profile = new RandomSchedule(seed, seed % 2 == 0).play();
        Analyzer analyzer = new Analyzer(profile);
        long length = profile.endNanos() - profile.startNanos();

        for (Query query : List.of(
                PATH,
                PATH.withThreads(ThreadFilter.ALL.withTids(Set.of(2))),
                PATH.withTime(new TimeRange(length / 3, length / 2)),
                PATH.withFilter(Filter.NONE.withFocus("update")),
                PATH.withFilter(Filter.NONE.withIgnore("work1|receive")),
                PATH.withFilter(Filter.NONE.withoutIdle(true)))) {
            Analysis path = analyzer.analyze(query);
            assertThat(path.table(Dimension.SYMBOL).stream()
                            .mapToLong(CostRow::self)
                            .sum())
                    .as("%s", query.flags())
                    .isPositive()
                    .isEqualTo(path.total())
                    .isEqualTo(analyzer.analyze(query.withCost(CostKind.WALL)).total());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void itSumsToTheTimeInsideTheChosenSpans(long seed) {
        Profile profile = new RandomSchedule(seed, seed % 2 == 0).play();
        Analyzer analyzer = new Analyzer(profile);

        for (long least : new long[] {1, 5000}) {
            Query query = PATH.withLabel(LabelKeys.SPAN_NAME, Set.of("request"))
                    .withDuration(IntervalKind.SPAN, DurationRange.atLeast(least));
            assertThat(analyzer.analyze(query).total()).isEqualTo(timeInRequests(profile, least));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aWaitLeadsToTheThreadThatEndedItAndToNoneAfterAnInterrupt(long seed) {
        RandomSchedule schedule = new RandomSchedule(seed, false);
        Profile profile = schedule.play();
        WakerWalk walk = new Analyzer(profile).causes();
        Map<Long, Integer> found = new HashMap<>();

        for (int wait = 0; wait < profile.waits().size(); wait++) {
            if (profile.waits().extent(wait) != Extent.WHOLE) {
                schedule.wakers.remove(profile.waits().start(wait));
            } else if (schedule.wakers.containsKey(profile.waits().start(wait))) {
                List<Cause> chain = walk.chainOf(wait);
                found.put(
                        profile.waits().start(wait),
                        chain.isEmpty()
                                ? 0
                                : profile.threads().get(chain.get(0).thread()).tid());
            }
        }

        assertThat(found).isNotEmpty().isEqualTo(schedule.wakers);
    }

    /** A request inside another counts once. */
    private static long timeInRequests(Profile profile, long least) {
        IntervalTable spans = profile.spans();
        long[] countedUntil = new long[profile.threads().size()];
        long total = 0;
        for (int span = 0; span < spans.size(); span++) {
            if (spans.name(span).equals("request")
                    && spans.length(span) >= least
                    && spans.start(span) >= countedUntil[spans.thread(span)]) {
                total += spans.length(span);
                countedUntil[spans.thread(span)] = spans.end(span);
            }
        }
        return total;
    }
}
