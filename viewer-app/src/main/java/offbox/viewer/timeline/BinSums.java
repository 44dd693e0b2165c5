package offbox.viewer.timeline;

import java.util.Arrays;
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
        return perCpu ? Math.max(0, samples.cpu(row) + 1) : samples.thread(row);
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
        int row = rows.firstRowAtOrAfter(start);
        for (int bin = 0; bin < binCount; bin++) {
            int end = rows.firstRowAtOrAfter(start + (bin + 1) * binNanos);
            addBin(rows, row, end, placeOf(bin, 0), sign, sums);
            row = end;
        }
    }

    private void addBin(SelectedRows rows, int from, int to, int place, int sign, long[] sums) {
        SampleTable samples = rows.profile().samples();
        for (int row = from; row < to; row++) {
            int sample = rows.sourceRow(row);
            int at = place
                    + LAYERS * groupOfKey[keyOf(samples, sample, perCpu)]
                    + layerOfStack[samples.stack(sample) + 1];
            sums[at] += sign * samples.period(sample);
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
