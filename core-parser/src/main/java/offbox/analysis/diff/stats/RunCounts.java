package offbox.analysis.diff.stats;

import java.util.Arrays;
import offbox.analysis.query.Side;

/** How many runs each side has. An array with a value for each run has those of the side before first. */
public record RunCounts(int before, int after) {
    public int all() {
        return before + after;
    }

    public int of(Side side) {
        return side == Side.BEFORE ? before : after;
    }

    public Side sideOf(int run) {
        return run < before ? Side.BEFORE : Side.AFTER;
    }

    /** Whether any side has runs to hold against each other. */
    public boolean showVariation() {
        return all() > 2;
    }

    /** Of a variance that is pooled over both sides. */
    int freedom() {
        return all() - 2;
    }

    /** The variance of the difference of the sides' means, if that of one run is 1. */
    double differenceVariance() {
        return 1.0 / before + 1.0 / after;
    }

    /** The values of one side's runs. */
    public double[] part(double[] values, Side side) {
        return side == Side.BEFORE ? Arrays.copyOf(values, before) : Arrays.copyOfRange(values, before, all());
    }

    double mean(double[] values, Side side) {
        double sum = 0;
        for (int run = side == Side.BEFORE ? 0 : before, end = run + of(side); run < end; run++) {
            sum += values[run];
        }
        return sum / of(side);
    }

    double difference(double[] values) {
        return mean(values, Side.AFTER) - mean(values, Side.BEFORE);
    }

    /** Of one run around the mean of its side. */
    double variance(double[] values) {
        double meanBefore = mean(values, Side.BEFORE);
        double meanAfter = mean(values, Side.AFTER);
        double squares = 0;
        for (int run = 0; run < values.length; run++) {
            squares += Math.pow(values[run] - (run < before ? meanBefore : meanAfter), 2);
        }
        return squares / freedom();
    }
}
