package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.BitSet;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.tasks.Sized;

/** Some rows of an {@link IntervalTable}. */
public final class SelectedIntervals implements Sized {
    private final Profile profile;
    private final IntervalTable table;
    private final int[] rows;
    private final int size;

    SelectedIntervals(Profile profile, IntervalTable table, int[] rows, int size) {
        this.profile = profile;
        this.table = table;
        this.rows = rows;
        this.size = size;
    }

    /** The first {@code count} of other rows of the same table. It keeps the array. */
    public SelectedIntervals withRows(int[] others, int count) {
        return new SelectedIntervals(profile, table, others, count);
    }

    public Profile profile() {
        return profile;
    }

    public IntervalTable table() {
        return table;
    }

    public int size() {
        return size;
    }

    public int row(int index) {
        return rows[index];
    }

    public long totalLength() {
        long total = 0;
        for (int index = 0; index < size; index++) {
            total += table.length(rows[index]);
        }
        return total;
    }

    /** Where a row stands among these, or -1. */
    public int indexOf(int row) {
        for (int index = 0; index < size; index++) {
            if (rows[index] == row) {
                return index;
            }
        }
        return -1;
    }

    /** The samples that a thread gave from the start of one of these to its end. They must be in order of start. */
    public BitSet samplesWithin() {
        SampleTable samples = profile.samples();
        Int2LongOpenHashMap endByTask = new Int2LongOpenHashMap();
        endByTask.defaultReturnValue(Long.MIN_VALUE);
        BitSet within = new BitSet();
        for (int sample = 0, next = 0; sample < samples.size(); sample++) {
            for (; next < size && table.start(rows[next]) <= samples.time(sample); next++) {
                int task = profile.threads().get(table.thread(rows[next])).task();
                endByTask.put(task, Math.max(endByTask.get(task), table.end(rows[next])));
            }
            within.set(
                    sample,
                    samples.time(sample)
                            <= endByTask.get(profile.threads()
                                    .get(samples.thread(sample))
                                    .task()));
        }
        return within;
    }

    @Override
    public long bytes() {
        return 4L * rows.length;
    }
}
