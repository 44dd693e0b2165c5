package offbox.viewer.timeline;

/** The activity of one track in bins of equal length. Bins start at multiples of it, so that panning moves no edge. */
final class Bars {

    final long start;
    final long binNanos;
    final int count;
    private final double[] costs;

    private final long[] lost;
    private double peak;

    Bars(long start, long binNanos, int count) {
        this.start = start;
        this.binNanos = binNanos;
        this.count = count;
        costs = new double[count * SampleLayers.LAYERS];

        lost = new long[count];
    }

    void add(int bin, int layer, double cost) {
        costs[bin * SampleLayers.LAYERS + layer] += cost;
    }

    /** Shares a sample's cost among the bins that {@code nanos} around its time cover. */
    void spread(long time, long nanos, int layer, double cost) {
        long from = time - nanos / 2;
        long to = from + nanos;
        for (int bin = Math.max(0, binAt(from)); bin < count && time(bin) < to; bin++) {
            long covered = Math.min(to, time(bin + 1)) - Math.max(from, time(bin));
            add(bin, layer, cost * covered / nanos);
        }
    }

    void lose(int bin, long records) {
        lost[bin] += records;
    }

    void finish() {
        for (int bin = 0; bin < count; bin++) {
            peak = Math.max(peak, upTo(bin, SampleLayers.EXCLUDED));
        }
    }

    /** May lie outside the bins. */
    int binAt(long time) {
        return (int) Math.max(-1, Math.min(count, Math.floorDiv(time - start, binNanos)));
    }

    long time(int bin) {
        return start + bin * binNanos;
    }

    double cost(int bin, int layer) {
        return costs[bin * SampleLayers.LAYERS + layer];
    }

    /** The cost of a layer and of those below it. */
    double upTo(int bin, int layer) {
        double sum = 0;
        for (int below = 0; below <= layer; below++) {
            sum += cost(bin, below);
        }
        return sum;
    }

    long lost(int bin) {
        return lost[bin];
    }

    double peak() {
        return peak;
    }
}
