package offbox.analysis.rows;

import offbox.profile.SampleTable;
import offbox.tasks.Cancellation;

/**
 * Goes through selected rows some hundreds at a time, for sums: first the samples, and then the others. A column is
 * copied out in one short loop, which is several times faster than asking for it row by row. For one thread.
 */
public final class RowBatch {
    public static final int MOST_ROWS = 1024;

    private static final int NO_END = Integer.MAX_VALUE;

    private final SelectedRows rows;
    private final SampleTable samples;

    /** Among the profile's samples, or else its intervals or the pieces of the critical path. */
    private final int[] sourceRows = new int[MOST_ROWS];

    private final int[] stacks = new int[MOST_ROWS];
    private final int[] threads = new int[MOST_ROWS];
    private final int[] slots = new int[MOST_ROWS];
    private final long[] weights = new long[MOST_ROWS];
    private int size;
    private boolean ofSamples = true;

    private int next;
    private int end = NO_END;

    public RowBatch(SelectedRows rows) {
        this.rows = rows;
        samples = rows.profile().samples();
    }

    /** Starts again, with just the samples from one time up to but not including another. */
    public void startOnSamples(long from, long to) {
        ofSamples = true;
        next = samples.firstRowAtOrAfter(from);
        end = samples.firstRowAtOrAfter(to);
    }

    /** Steps to the next rows, if there are any. */
    public boolean next() {
        Cancellation.check();
        RowMask mask = ofSamples ? rows.choice.samples() : rows.choice.stretches();
        int first = mask.next(next);
        if (first >= 0 && first < end) {
            next = (int) Math.min(end, (long) first + MOST_ROWS);
            size = mask.copyRows(first, next, sourceRows);
            return true;
        }
        if (!ofSamples || end != NO_END) {
            return false;
        }
        ofSamples = false;
        next = 0;
        return next();
    }

    public int size() {
        return size;
    }

    public boolean ofSamples() {
        return ofSamples;
    }

    /** Their rows in the table of samples, if they are samples. */
    public int[] sampleRows() {
        return sourceRows;
    }

    /** As {@link SelectedRows#stack}. */
    public int[] stacks() {
        for (int at = 0; ofSamples && at < size; at++) {
            stacks[at] = samples.stack(sourceRows[at]);
        }
        for (int at = 0; !ofSamples && at < size; at++) {
            stacks[at] = rows.stackOfStretch(sourceRows[at]);
        }
        return stacks;
    }

    public int[] threads() {
        for (int at = 0; ofSamples && at < size; at++) {
            threads[at] = samples.thread(sourceRows[at]);
        }
        for (int at = 0; !ofSamples && at < size; at++) {
            threads[at] = rows.intervals().thread(tableRow(at));
        }
        return threads;
    }

    /** As {@link SelectedRows#sourceRow}. */
    public int tableRow(int at) {
        return ofSamples ? sourceRows[at] : rows.intervalRow(~sourceRows[at]);
    }

    int cpu(int at) {
        return ofSamples ? samples.cpu(tableRow(at)) : rows.intervals().cpu(tableRow(at));
    }

    /** As {@link SelectedRows#slot}. */
    public int[] slots() {
        int firstSample = rows.intervalSlots();
        for (int at = 0; at < size; at++) {
            slots[at] = firstSample + (ofSamples ? sourceRows[at] : ~sourceRows[at]);
        }
        return slots;
    }

    public long[] weights() {
        for (int at = 0; ofSamples && at < size; at++) {
            weights[at] = rows.weightOfSample(sourceRows[at]);
        }
        for (int at = 0; !ofSamples && at < size; at++) {
            weights[at] = rows.weightOfStretch(sourceRows[at]);
        }
        return weights;
    }
}
