package offbox.analysis.intervals;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.Intervals;
import offbox.analysis.Analyzer;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class CallsTest {
    private final IntervalTable.Builder table = new IntervalTable.Builder(IntervalKind.SYSCALL, 0);
    private long time;

    @Test
    void statisticsCountEveryCallButTimeOnlyWholeOnes() {
        for (int duration = 200; duration > 0; duration--) {
            add("read", 0, duration, duration <= 3);
        }
        Intervals.end(table, table.add(time, 0, 0, "read", StackTable.NONE), Extent.UNFINISHED, 9999, 0, null);
        table.add(time, 0, 0, "exit", StackTable.NONE);
        assertThat(IntervalStatistics.of(all(), false))
                .containsExactly(
                        new IntervalStatistics("read", -1, 201, 3, 200, 20100, 1, 100, 198, 200, 0),
                        new IntervalStatistics("exit", -1, 1, 0, 0, 0, -1, -1, -1, -1, 201));
    }

    @Test
    void statisticsCanBeGroupedByThread() {
        add("read", 0, 5, false);
        add("read", 1, 20, false);
        add("read", 0, 7, false);
        assertThat(IntervalStatistics.of(all(), true))
                .extracting(row -> row.thread() + ":" + row.total())
                .containsExactly("1:20", "0:12");
    }

    @Test
    void percentilesAreThoseOfTheSortedValues() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            long[] values = random.longs(1 + random.nextInt(300), 0, 1 + random.nextInt(50))
                    .toArray();
            long[] sorted = Arrays.stream(values).sorted().toArray();
            int percent = 1 + random.nextInt(100);
            int higher = random.nextInt(percent, 101);
            assertThat(Percentiles.of(values, values.length, percent, higher))
                    .containsExactly(
                            sorted[(int) Math.ceil(values.length * percent / 100.0) - 1],
                            sorted[(int) Math.ceil(values.length * higher / 100.0) - 1]);
        }
    }

    @Test
    void aBucketHoldsJustTheCallsThatAFilterByItsEdgesKeeps() {
        for (long duration : new long[] {100, 146, 147, 999_999_999, 1_000_000_000, 1_000_000_001}) {
            add("read", 0, duration, false);
        }
        Analyzer analyzer = new Analyzer(profile());
        SelectedIntervals calls = analyzer.intervals(Query.DEFAULT, IntervalKind.SYSCALL);
        DurationHistogram histogram = new DurationHistogram(calls, new DurationIndex(calls.table()));
        for (int bucket = 0; bucket < histogram.size(); bucket++) {
            DurationRange edges = new DurationRange(histogram.from(bucket), histogram.to(bucket));
            Query query = Query.DEFAULT.withDuration(IntervalKind.SYSCALL, edges);
            assertThat(histogram.count(bucket))
                    .isEqualTo(analyzer.intervals(query, IntervalKind.SYSCALL).size());
        }
        assertThat(IntStream.range(0, histogram.size()).map(histogram::count).sum())
                .isEqualTo(6);
    }

    @Test
    void thinningKeepsTheSlowestTheFastestAndTheOneFailureInACrowd() {
        for (int call = 0; call < 10_000; call++) {
            add("read", 0, call == 17 ? 5_000_000 : call == 18 ? 3 : 1000 + call % 500, call == 5000);
        }
        SelectedIntervals calls = all();
        DurationIndex index = new DurationIndex(calls.table());
        SelectedIntervals thinned = Thinning.thin(calls, 10, row -> (int) index.decade(row));
        assertThat(rows(thinned)).containsExactly(18, 499, 17, 5000);
    }

    @Test
    void aSelectionSortsByAnyKeyInEitherDirection() {
        add("write", 0, 30, false);
        add("close", 1, 1, false);
        add("read", 0, 50, true);
        add("close", 1, 40, false);
        Profile profile = profile();
        Query slow = Query.DEFAULT.withDuration(IntervalKind.SYSCALL, DurationRange.atLeast(10));
        SelectedIntervals calls = new Analyzer(profile).intervals(slow, IntervalKind.SYSCALL);
        IntervalOrders orders = new IntervalOrders(profile, IntervalKind.SYSCALL);
        assertThat(rows(orders.sort(calls, IntervalOrders.Key.DURATION, true))).containsExactly(2, 3, 0);
        assertThat(rows(orders.sort(calls, IntervalOrders.Key.NAME, false))).containsExactly(3, 2, 0);
        assertThat(rows(orders.sort(calls, IntervalOrders.Key.THREAD, false))).containsExactly(3, 0, 2);
        assertThat(rows(orders.sort(calls, IntervalOrders.Key.RESULT, false))).containsExactly(2, 0, 3);
    }

    @Test
    void aCallReadsAsItDoesInC() {
        add("access", 0, 1500, true);
        table.label(LabelKeys.ARGUMENTS).words(0, 0x1000, 4);
        Intervals.end(table, table.add(time, 0, 0, "pause", StackTable.NONE), Extent.UNFINISHED, 2_000_000, 0, null);
        SyscallText text = new SyscallText(profile());
        assertThat(text.headline(0)).isEqualTo("access(0x1000, R_OK) = -1 ENOENT");
        assertThat(text.headline(1)).isEqualTo("pause() = ?");
        assertThat(text.duration(1)).isEqualTo("≥ 2.00 ms");
    }

    @Test
    void theCallerIsTheCodeThatCalledTheCLibrary() {
        Profiles stacks = new Profiles().thread(1, 1, "main");
        table.add(0, 0, 0, "read", stacks.stack("start@libc.so.6;main;load;fread@libc.so.6;read@libc.so.6"));
        table.add(0, 0, 0, "exit", stacks.stack("start_thread@libc.so.6;_exit@libc.so.6"));
        Profile profile = stacks.build().toBuilder().intervals(table.build()).build();
        assertThat(Stream.of(0, 1)
                        .map(row -> profile.stacks()
                                .functions()
                                .get(Callers.ofStack(profile, profile.syscalls().stack(row)))
                                .name()))
                .containsExactly("load", "_exit");
    }

    private void add(String name, int thread, long duration, boolean failed) {
        int row = table.add(time++, thread, 0, name, StackTable.NONE);
        Intervals.end(table, row, Extent.WHOLE, duration, failed ? -2 : 0, failed ? "ENOENT" : null);
    }

    private Profile profile() {
        Profile threads =
                new Profiles().thread(1, 1, "main").thread(1, 2, "helper").build();
        return threads.toBuilder().intervals(table.build()).build();
    }

    private SelectedIntervals all() {
        return new Analyzer(profile()).intervals(Query.DEFAULT, IntervalKind.SYSCALL);
    }

    private static List<Integer> rows(SelectedIntervals calls) {
        return IntStream.range(0, calls.size()).mapToObj(calls::row).toList();
    }
}
