package offbox.analysis.diff.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.query.Side;

/**
 * A run that stands far from the others of its side.
 *
 * @param index its place among them
 * @param ratio of its whole cost to their median, if that is what sets it apart; else 1
 * @param elsewhere the share of its cost that lies in other functions than theirs does
 */
public record OddRun(Side side, int index, double ratio, double elsewhere) {
    private static final int FEWEST_RUNS = 3;
    /** As a multiple of the typical distance of a run from the middle of its side. */
    private static final double FAR_IN_COST = 6;

    private static final double FAR_IN_SHAPE = 3;
    /** Nothing nearer is worth a remark, however alike the others are. */
    private static final double LEAST_DISTANCE = 0.15;

    /**
     * The odd ones of both sides.
     *
     * @param functions the own cost of each function in each run
     * @param totals the whole cost of each run
     */
    public static List<OddRun> among(RunCounts runs, List<double[]> functions, double[] totals) {
        double[] logs = new double[totals.length];
        Arrays.setAll(logs, run -> Math.log(totals[run] + 1));
        double[] inCost = fromMiddle(runs, logs);
        double[] inShape = new double[totals.length];
        double[] shares = new double[totals.length];
        for (double[] costs : functions) {
            Arrays.setAll(shares, run -> costs[run] / Math.max(1, totals[run]));
            double[] distances = fromMiddle(runs, shares);
            Arrays.setAll(inShape, run -> inShape[run] + Math.abs(distances[run]) / 2);
        }
        double farInCost = Math.max(LEAST_DISTANCE, FAR_IN_COST * typical(inCost));
        double farInShape = Math.max(LEAST_DISTANCE, FAR_IN_SHAPE * typical(inShape));
        List<OddRun> odd = new ArrayList<>();
        for (int run = 0; run < totals.length; run++) {
            Side side = runs.sideOf(run);
            boolean byCost = Math.abs(inCost[run]) > farInCost;
            if (runs.of(side) >= FEWEST_RUNS && (byCost || inShape[run] > farInShape)) {
                int index = side == Side.BEFORE ? run : run - runs.before();
                odd.add(new OddRun(side, index, byCost ? Math.exp(inCost[run]) : 1, inShape[run]));
            }
        }
        return odd;
    }

    private static double[] fromMiddle(RunCounts runs, double[] values) {
        double before = Middle.of(runs.part(values, Side.BEFORE));
        double after = Middle.of(runs.part(values, Side.AFTER));
        double[] distances = new double[values.length];
        Arrays.setAll(distances, run -> values[run] - (run < runs.before() ? before : after));
        return distances;
    }

    /** The run in the very middle of a side has no distance, which says nothing of the spread. */
    private static double typical(double[] distances) {
        double[] others = Arrays.stream(distances)
                .map(Math::abs)
                .filter(distance -> distance > 0)
                .toArray();
        return others.length < FEWEST_RUNS ? 0 : Middle.of(others);
    }
}
