package offbox.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import offbox.Intervals;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.rows.SelectedIntervals;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

/** The quick ways to the rows of a filter, against the plain one. */
class RowFilterTest {
    private static final int LENGTH = 200;

    private final Random random = new Random(1);
    private final Profiles names =
            new Profiles().thread(1, 1, "a").thread(1, 2, "b").thread(1, 3, "c");
    private final List<Integer> stacks =
            List.of(names.stack("main"), names.stack("main;work"), names.stack("main;rare"));
    private final Profile named = names.build();

    @Test
    void afterTheUnfilteredSamplesAnyFilterOfAnyEventKeepsAndSumsTheRightOnes() {
        SampleTable.Builder builder = new SampleTable.Builder(0);
        for (int row = 0; row < 2 * LENGTH; row++) {
            builder.add(
                    row / 2,
                    random.nextInt(3),
                    random.nextInt(-1, 3),
                    random.nextInt(2),
                    1 + random.nextInt(9),
                    stacks.get(random.nextInt(5) / 2),
                    StackQuality.COMPLETE);
        }
        SampleTable samples = builder.build();
        List<Event> events = List.of(
                new Event("cycles", Event.Kind.COUNTER, 0, 1, null),
                new Event("faults", Event.Kind.COUNTER, 0, 1, null));
        Analyzer analyzer = new Analyzer(new Profile.Builder(RecordingInfo.UNKNOWN, named.stacks(), samples)
                .threads(named.threads())
                .binaries(named.binaries())
                .events(events)
                .build());
        events.forEach(
                event -> analyzer.analyze(Query.DEFAULT.withEvent(event.name())).topDown());

        for (int round = 0; round < 300; round++) {
            int event = random.nextInt(2);
            TimeRange time = random.nextBoolean() ? TimeRange.ALL : anyRange();
            int excluded = random.nextInt(6);
            Set<Integer> cpus = random.nextInt(3) == 0 ? Set.of(SampleTable.NO_CPU, 0, 2) : Set.of();
            boolean drops = random.nextBoolean();
            Query query = Query.DEFAULT
                    .withEvent(events.get(event).name())
                    .withFilter(Filter.NONE
                            .withTime(time)
                            .withCpus(cpus)
                            .withThreads(ThreadFilter.ALL.excludingThread(excluded)));
            int[] kept = IntStream.range(0, samples.size())
                    .filter(row -> samples.event(row) == event
                            && samples.time(row) >= time.fromNanos()
                            && samples.time(row) < time.toNanos()
                            && named.threads().get(samples.thread(row)).tid() != excluded
                            && (cpus.isEmpty() || cpus.contains(samples.cpu(row)))
                            && !(drops && samples.stack(row) == stacks.get(2)))
                    .toArray();

            Analysis analysis = analyzer.analyze(drops ? query.plus(Transform.drop(FunctionRef.parse("rare"))) : query);

            SelectedRows rows = analysis.rows();
            assertThat(IntStream.range(0, rows.size()).map(rows::sourceRow).toArray())
                    .isEqualTo(kept);
            long total = IntStream.of(kept).mapToLong(samples::period).sum();
            assertThat(analysis.total()).isEqualTo(total);
            assertThat(analysis.topDown().total(CallTree.ROOT)).isEqualTo(total);
            assertThat(analysis.topDown().totalCount(CallTree.ROOT)).isEqualTo(kept.length);
        }
    }

    @Test
    void aCallPassesIfAnyOfItIsInTheRangeAndItsDurationIsWithinBothEnds() {
        IntervalTable.Builder builder = new IntervalTable.Builder(IntervalKind.SYSCALL, 0);
        for (int start = 0; start < LENGTH; start++) {
            boolean fails = random.nextInt(3) == 0;
            int row = builder.add(start, 0, 0, random.nextBoolean() ? "read" : "write", stacks.get(0));
            Intervals.end(builder, row, Extent.WHOLE, random.nextInt(5), fails ? -2 : 0, fails ? "ENOENT" : null);
        }
        IntervalTable table = builder.build();
        Analyzer analyzer = new Analyzer(
                named.toBuilder().intervals(table).timeRange(0, LENGTH).build());

        for (int round = 0; round < 300; round++) {
            TimeRange time = round % 5 == 0 ? TimeRange.ALL : anyRange();
            DurationRange duration =
                    round % 2 == 0 ? DurationRange.ALL : new DurationRange(random.nextInt(3), 2 + random.nextInt(3));
            Set<String> wanted = random.nextBoolean() ? Set.of() : Set.of("read");
            boolean failedOnly = random.nextInt(3) == 0;

            SelectedIntervals calls = analyzer.intervals(
                    Query.DEFAULT.withFilter(Filter.NONE
                            .withTime(time)
                            .withDuration(IntervalKind.SYSCALL, duration)
                            .withLabel(LabelKeys.SYSCALL_NAME, wanted)
                            .requiring(LabelKeys.ERRNO, failedOnly)),
                    IntervalKind.SYSCALL);

            assertThat(IntStream.range(0, calls.size()).map(calls::row).toArray())
                    .isEqualTo(IntStream.range(0, table.size())
                            .filter(row -> table.start(row) < time.toNanos()
                                    && (table.start(row) >= time.fromNanos()
                                            || table.start(row) + table.length(row) > time.fromNanos())
                                    && duration.contains(table.length(row))
                                    && (wanted.isEmpty() || wanted.contains(table.name(row)))
                                    && (!failedOnly || table.failed(row)))
                            .toArray());
        }
    }

    private TimeRange anyRange() {
        int from = random.nextInt(-5, LENGTH / 2);
        return new TimeRange(from, from + random.nextInt(LENGTH));
    }
}
