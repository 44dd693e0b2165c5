package offbox.analysis.rows;

import offbox.profile.SampleTable;
import offbox.tasks.Cancellation;

/**
 * Goes through selected rows some hundreds at a time, for sums: first the samples, and then the others. A column is
 * copied out in one short loop, which is several times faster than asking for it row by row. For one thread.
 */
public final class RowBatch {
    public static final int MOST_ROWS = 1024;

    private final SelectedRows rows;
    private final SampleTable samples;

    /** Among the profile's samples, or else its intervals or the pieces of the critical path. */
    private final int[] sourceRows = new int[MOST_ROWS];

    private final int[] numbers = new int[MOST_ROWS];
    private final long[] weights = new long[MOST_ROWS];
    private int size;
    private boolean ofSamples = true;
    private boolean onlySamples;
    private int next;
    private int end = Integer.MAX_VALUE;

    public RowBatch(SelectedRows rows) {
        this.rows = rows;
        samples = rows.profile().samples();
    }

    /** Starts again, with just the samples from one time up to but not including another. */
    public void startOnSamples(long from, long to) {
        ofSamples = onlySamples = true;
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
        if (!ofSamples || onlySamples) {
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

    /** As {@link SelectedRows#stack}. This array also serves for threads and slots. */
    public int[] stacks() {
        for (int at = 0; ofSamples && at < size; at++) {
            numbers[at] = samples.stack(sourceRows[at]);
        }
        for (int at = 0; !ofSamples && at < size; at++) {
            numbers[at] = rows.stackOfStretch(sourceRows[at]);
        }
        return numbers;
    }

    public int[] threads() {
        for (int at = 0; ofSamples && at < size; at++) {
            numbers[at] = samples.thread(sourceRows[at]);
        }
        for (int at = 0; !ofSamples && at < size; at++) {
            numbers[at] = rows.intervals().thread(rows.intervalRow(~sourceRows[at]));
        }
        return numbers;
    }

    /** As {@link SelectedRows#slot}. */
    public int[] slots() {
        int firstSample = rows.intervalSlots();
        for (int at = 0; at < size; at++) {
            numbers[at] = firstSample + (ofSamples ? sourceRows[at] : ~sourceRows[at]);
        }
        return numbers;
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
