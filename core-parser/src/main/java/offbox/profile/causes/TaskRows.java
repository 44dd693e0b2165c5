package offbox.profile.causes;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.TimeOrder;

/** Some rows of a table that is in time order, sorted out by the thread that they belong to under any of its names. */
public final class TaskRows {
    public static final int NONE = -1;
    private final int[] taskOfThread;
    /** A place is an index into {@link #rows} and {@link #times}. Each task's places run up to the next one's first. */
    private final int[] firstPlaces;

    private final int[] rows;
    private final long[] times;
    /** By task. It is only a hint, so threads may race for it. */
    private final int[] lastFound;
    /** @param threadOfRow {@link #NONE} leaves a row out */
    public TaskRows(List<RecordedThread> threads, int size, IntUnaryOperator threadOfRow, IntToLongFunction timeOfRow) {
        taskOfThread = new int[threads.size()];
        Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();
        for (int thread = 0; thread < taskOfThread.length; thread++) {
            numbers.putIfAbsent(threads.get(thread).task(), numbers.size());
            taskOfThread[thread] = numbers.get(threads.get(thread).task());
        }
        firstPlaces = new int[numbers.size() + 1];
        for (int row = 0; row < size; row++) {
            int thread = threadOfRow.applyAsInt(row);
            if (thread != NONE) {
                firstPlaces[taskOfThread[thread] + 1]++;
            }
        }
        Arrays.parallelPrefix(firstPlaces, Integer::sum);
        rows = new int[firstPlaces[numbers.size()]];
        times = new long[rows.length];
        lastFound = firstPlaces.clone();
        int[] next = firstPlaces.clone();
        for (int row = 0; row < size; row++) {
            int thread = threadOfRow.applyAsInt(row);
            if (thread != NONE) {
                int place = next[taskOfThread[thread]]++;
                rows[place] = row;
                times[place] = timeOfRow.applyAsLong(row);
            }
        }
    }
    /** The intervals that have a place in time, by their starts. */
    public static TaskRows of(Profile profile, IntervalTable table) {
        return new TaskRows(
                profile.threads(),
                table.size(),
                row -> table.extent(row) == Extent.TOTAL ? NONE : table.thread(row),
                table::start);
    }
    /** A number below {@link #taskCount} that all names of one thread share. */
    public int task(int thread) {
        return taskOfThread[thread];
    }

    public int taskCount() {
        return firstPlaces.length - 1;
    }
    /** The place of a thread's first row that is later than a time. Its earlier rows have the places before. */
    public int placeAfter(int thread, long time) {
        int task = task(thread);
        int place = TimeOrder.firstAfter(times, firstPlaces[task], firstPlaces[task + 1], time, lastFound[task]);
        lastFound[task] = place;
        return place;
    }
    /** The row in a place, or {@link #NONE} if that is not one of the thread's. */
    public int row(int thread, int place) {
        return place >= firstPlaces[task(thread)] && place < firstPlaces[task(thread) + 1] ? rows[place] : NONE;
    }
    /** A thread's last row at or before a time, or {@link #NONE}. */
    public int latest(int thread, long time) {
        return row(thread, placeAfter(thread, time) - 1);
    }
}
