package offbox.analysis.intervals;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalTable;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one name, summed up. Times are in nanoseconds and come from the calls that have a duration; all but the
 * total are {@link IntervalTable#NO_DURATION} if there are none. A percentile is the duration of an actual call.
 *
 * @param thread an index into the profile's threads, or {@link #ALL_THREADS}
 * @param timed how many of the calls have a duration
 * @param slowest the row of the longest call, or else of the first
 */
public record IntervalStatistics(
        String name,
        int thread,
        int calls,
        int errors,
        int timed,
        long total,
        long min,
        long median,
        long p99,
        long max,
        int slowest)
        implements Comparable<IntervalStatistics> {
    public static final int ALL_THREADS = -1;

    /** The largest total first. */
    public static List<IntervalStatistics> of(SelectedIntervals calls, boolean byThread) {
        IntervalTable table = calls.table();
        List<Group> groups = new ArrayList<>();
        Group[] latestByName = new Group[table.names().size()];
        Long2IntOpenHashMap groupIds = new Long2IntOpenHashMap();
        for (int index = 0; index < calls.size(); index++) {
            int row = calls.row(index);
            int name = table.nameId(row);
            int thread = byThread ? table.thread(row) : ALL_THREADS;
            if (latestByName[name] == null || latestByName[name].thread != thread) {
                long key = (long) thread << Integer.SIZE | name;
                int id = groupIds.getOrDefault(key, groups.size());
                if (id == groups.size()) {
                    groupIds.put(key, id);
                    groups.add(new Group(thread, row));
                }
                latestByName[name] = groups.get(id);
            }
            latestByName[name].add(row, table.duration(row), table.failed(row));
        }
        List<IntervalStatistics> statistics = new ArrayList<>();
        for (Group group : groups) {
            statistics.add(group.sumUp(table.name(group.slowest)));
        }
        Collections.sort(statistics);
        return statistics;
    }

    /** Named after the function that made the call or waited, and not after the interval. */
    public static List<IntervalStatistics> byCaller(SelectedIntervals rows) {
        return byStack(rows, stack -> Callers.nameOf(rows.profile(), stack));
    }

    /** Grouped and named by any text of a row's stack. */
    public static List<IntervalStatistics> byStack(SelectedIntervals rows, IntFunction<String> nameOfStack) {
        return by(rows, rows.table()::stack, rows.profile().stacks().size(), nameOfStack);
    }
    /**
     * Grouped by the name of a number that each row has, from -1 to below {@code keyCount}. The largest total first.
     */
    public static List<IntervalStatistics> by(
            SelectedIntervals rows, IntUnaryOperator keyOfRow, int keyCount, IntFunction<String> nameOfKey) {
        IntervalTable table = rows.table();
        Map<String, Group> groups = new HashMap<>();
        @Nullable Group[] groupOfKey = new Group[keyCount + 1];
        for (int index = 0; index < rows.size(); index++) {
            int row = rows.row(index);
            int key = keyOfRow.applyAsInt(row);
            Group group = groupOfKey[key + 1];
            if (group == null) {
                group = groups.computeIfAbsent(nameOfKey.apply(key), name -> new Group(ALL_THREADS, row));
                groupOfKey[key + 1] = group;
            }
            group.add(row, table.duration(row), table.failed(row));
        }
        List<IntervalStatistics> statistics = new ArrayList<>();
        groups.forEach((name, group) -> statistics.add(group.sumUp(name)));
        Collections.sort(statistics);
        return statistics;
    }

    @Override
    public int compareTo(IntervalStatistics other) {
        int order = Long.compare(other.total, total);
        order = order != 0 ? order : name.compareTo(other.name);
        return order != 0 ? order : Integer.compare(thread, other.thread);
    }

    private static final class Group {
        private final int thread;
        private long[] durations = new long[4];
        private int calls;
        private int errors;
        private int timed;
        private long total;
        private long min = Long.MAX_VALUE;
        private long max = IntervalTable.NO_DURATION;
        private int slowest;

        Group(int thread, int firstRow) {
            this.thread = thread;
            slowest = firstRow;
        }

        void add(int row, long duration, boolean failed) {
            calls++;
            errors += failed ? 1 : 0;
            if (duration == IntervalTable.NO_DURATION) {
                return;
            }
            if (timed == durations.length) {
                durations = Arrays.copyOf(durations, timed * 2);
            }
            durations[timed++] = duration;
            total += duration;
            min = Math.min(min, duration);
            if (duration > max) {
                max = duration;
                slowest = row;
            }
        }

        IntervalStatistics sumUp(String name) {
            if (timed == 0) {
                return new IntervalStatistics(name, thread, calls, errors, 0, 0, max, max, max, max, slowest);
            }
            long[] spread = Percentiles.of(durations, timed, 50, 99);
            return new IntervalStatistics(
                    name, thread, calls, errors, timed, total, min, spread[0], spread[1], max, slowest);
        }
    }
}
