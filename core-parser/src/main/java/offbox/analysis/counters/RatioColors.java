package offbox.analysis.counters;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.diff.ChangeColors;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.tree.CallTree;

/**
 * Colours a call tree by a ratio: grey where it is near that of the whole graph, red where it is worse and blue where it
 * is better. For one thread at a time.
 */
public final class RatioColors {
    /** So many times the whole graph's ratio, or that part of it, has the deepest colour. */
    private static final double DEEPEST = 3;

    private static final double ALIKE = 1.1;

    private final Ratio ratio;
    private final TreeReadings readings;
    private final double overall;

    /** A colour as 0xRRGGBB, and the value that it stands for. */
    public record Shade(String label, int color) {}

    /** It takes time that grows with the profile. */
    public RatioColors(Analysis analysis, CallTree tree, Ratio ratio) {
        this.ratio = ratio;
        readings = new TreeReadings(analysis, tree, List.of(ratio.over(), ratio.under()));
        overall = valueAt(CallTree.ROOT);
    }

    public Ratio ratio() {
        return ratio;
    }

    public CallTree tree() {
        return readings.main();
    }

    /** Of the node with its callees; not a number where the samples are too few. */
    public double valueAt(int node) {
        List<Reading> both = readings.at(node);
        return ratio.ofTotal(both.get(0), both.get(1));
    }

    /** "1.85 (whole graph 1.20)". */
    public String describe(int node) {
        double value = valueAt(node);
        return Double.isNaN(value)
                ? "too few samples"
                : ratio.format(value) + (node == CallTree.ROOT ? "" : " (whole graph " + ratio.format(overall) + ")");
    }

    public int fill(int node, FlameColors colors) {
        return colorOf(valueAt(node), colors);
    }

    /** From low to high. */
    public List<Shade> legend(FlameColors colors) {
        List<Shade> shades = new ArrayList<>();
        for (double factor : overall > 0 ? new double[] {1 / DEEPEST, 1, DEEPEST} : new double[0]) {
            shades.add(new Shade(
                    (factor < 1 ? "≤ " : factor > 1 ? "≥ " : "") + ratio.format(overall * factor),
                    colorOf(overall * factor, colors)));
        }
        shades.add(new Shade("too few samples", colorOf(Double.NaN, colors)));
        return shades;
    }

    private int colorOf(double value, FlameColors colors) {
        ChangeColors changes = new ChangeColors(colors.dark());
        if (Double.isNaN(value)) {
            return FlameColors.mix(colors.background(), changes.same(), 0.45);
        }
        double distance = overall > 0 ? Math.log(value / overall) : 0;
        if (Math.abs(distance) < Math.log(ALIKE)) {
            return FlameColors.mix(changes.same(), colors.text(), 0.1);
        }
        double strength = Math.min(1, Math.abs(distance) / Math.log(DEEPEST));
        boolean better = (distance > 0) == (ratio.scale() == Ratio.Scale.THROUGHPUT);
        return better ? changes.better(strength) : changes.worse(strength);
    }
}
