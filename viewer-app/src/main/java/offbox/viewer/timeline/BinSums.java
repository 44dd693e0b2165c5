package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.Collections;
import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.Summation;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** The periods of samples by bin of time, by group of threads or CPUs, and by layer. */
final class BinSums implements Summation {
    private static final int LAYERS = SampleLayers.EXCLUDED;

    private final long start;
    private final long binNanos;
    private final int binCount;
    private final boolean perCpu;
    private final int[] groupOfKey;
    private final int groupCount;
    private final byte[] layerOfStack;

    /**
     * @param start on the recording's clock
     * @param groupOfKey see {@link #keyOf}
     * @param layerOfStack by stack plus one
     */
    BinSums(
            long start,
            long binNanos,
            int binCount,
            boolean perCpu,
            int[] groupOfKey,
            int groupCount,
            byte[] layerOfStack) {
        this.start = start;
        this.binNanos = binNanos;
        this.binCount = binCount;
        this.perCpu = perCpu;
        this.groupOfKey = groupOfKey;
        this.groupCount = groupCount;
        this.layerOfStack = layerOfStack;
    }

    /** A sample's thread, or its CPU plus one. */
    static int keyOf(SampleTable samples, int row, boolean perCpu) {
        return perCpu ? keyOfCpu(samples.cpu(row)) : samples.thread(row);
    }

    static int keyOfCpu(int cpu) {
        return Math.max(0, cpu + 1);
    }

    static int keyCount(TrackList tracks) {
        TimelineCounts counts = tracks.counts;
        if (!tracks.perCpu()) {
            return counts.rowsOfThread.length;
        }
        return keyOfCpu(counts.cpus.isEmpty() ? 0 : Collections.max(counts.cpus)) + 1;
    }

    /** That of the lowest layer. */
    int placeOf(int bin, int group) {
        return (bin * groupCount + group) * LAYERS;
    }

    @Override
    public int length() {
        return placeOf(binCount, 0);
    }

    @Override
    public void add(SelectedRows rows, int sign, long[] sums) {
        RowBatch batch = new RowBatch(rows);
        for (int bin = 0; bin < binCount; bin++) {
            batch.startOnSamples(start + bin * binNanos, start + (bin + 1) * binNanos);
            while (batch.next()) {
                addBatch(rows.profile().samples(), batch, placeOf(bin, 0), sign, sums);
            }
        }
    }

    private void addBatch(SampleTable samples, RowBatch batch, int place, int sign, long[] sums) {
        int[] rows = batch.sampleRows();
        int[] stacks = batch.stacks();
        for (int at = 0, size = batch.size(); at < size; at++) {
            int group = groupOfKey[keyOf(samples, rows[at], perCpu)];
            sums[place + LAYERS * group + layerOfStack[stacks[at] + 1]] += sign * samples.period(rows[at]);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BinSums that
                && start == that.start
                && binNanos == that.binNanos
                && binCount == that.binCount
                && perCpu == that.perCpu
                && Arrays.equals(groupOfKey, that.groupOfKey)
                && Arrays.equals(layerOfStack, that.layerOfStack);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(start + binNanos);
    }
}
