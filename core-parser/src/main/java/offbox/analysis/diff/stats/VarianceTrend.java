package offbox.analysis.diff.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** By how much costs of a size typically vary between runs, as a multiple of the least that they must. */
final class VarianceTrend {
    private static final int FEWEST_NEIGHBOURS = 3;
    private static final int MOST_NEIGHBOURS = 20;

    /** A cost's mean, and its variance divided by the least that it can have. */
    record Point(double size, double excess) {}

    private final double[] sizes;
    private final double[] typical;

    /** @param freedom of each point's variance */
    VarianceTrend(List<Point> points, int freedom) {
        List<Point> sorted = new ArrayList<>(points);
        sorted.sort(Comparator.comparingDouble(Point::size).thenComparingDouble(Point::excess));
        sizes = new double[sorted.size()];
        typical = new double[sizes.length];
        double[] excesses = new double[sizes.length];
        Arrays.setAll(sizes, index -> sorted.get(index).size());
        Arrays.setAll(excesses, index -> sorted.get(index).excess());
        // The median of estimates of a variance lies this far below it (Wilson and Hilferty).
        double shortfall = Math.pow(1 - 2.0 / (9 * freedom), 3);
        int reach = Math.max(FEWEST_NEIGHBOURS, Math.min(MOST_NEIGHBOURS, sizes.length / 4));
        for (int index = 0; index < sizes.length; index++) {
            double[] near =
                    Arrays.copyOfRange(excesses, Math.max(0, index - reach), Math.min(sizes.length, index + reach + 1));
            typical[index] = Math.max(1, Middle.of(near) / shortfall);
        }
    }

    int points() {
        return sizes.length;
    }

    double excessAt(double size) {
        int found = Arrays.binarySearch(sizes, size);
        return sizes.length == 0 ? 1 : typical[Math.min(sizes.length - 1, found >= 0 ? found : -found - 1)];
    }
}
