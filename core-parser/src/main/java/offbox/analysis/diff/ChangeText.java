package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.RatioInterval;
import offbox.analysis.diff.stats.Scale;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Side;
import offbox.text.Units;

/** The words and numbers of a comparison, the same in the terminal, the SVG and the window. */
public final class ChangeText {
    /** The verdicts that are news, the bad first. */
    public static final List<Verdict> FINDINGS = List.of(Verdict.SLOWER, Verdict.NEW, Verdict.FASTER, Verdict.GONE);

    private ChangeText() {}

    /** "+1.25 s", "-310". */
    public static String delta(Measure measure, double delta) {
        long rounded = Math.round(delta);
        return (rounded > 0 ? "+" : "") + measure.format(rounded);
    }

    /** "×3.96"; nothing for a function that has no cost before. */
    public static String ratio(Change change) {
        return change.before() == 0 ? "" : "×" + factor(change.ratio());
    }

    /** For the end of a box: the ratio, "new" or "gone". */
    public static String brief(Change change) {
        return change.before() == 0 || change.after() == 0 ? change.verdict().label() : ratio(change);
    }

    /** "3.20 – 4.90", or "> 12.5" for what is new. */
    public static String interval(Change change) {
        if (change.before() == 0) {
            return change.after() == 0 ? "" : "> " + factor(change.interval().low());
        }
        return change.after() == 0 ? "< " + factor(change.interval().high()) : interval(change.interval());
    }

    /** "slower", or "within noise". */
    public static String verdict(Verdict verdict) {
        return verdict.changed() ? verdict.label() : "within noise";
    }

    /** One line for a tooltip: "slower: +1.25 s, ×3.96 (3.20 – 4.90)". */
    public static String sentence(Measure measure, Change change) {
        String ratio =
                change.before() == 0 || change.after() == 0 ? "" : ", " + ratio(change) + " (" + interval(change) + ")";
        return verdict(change.verdict()) + ": " + delta(measure, change.delta()) + ratio;
    }

    /** "1 slower, 1 new, 2 faster", or that nothing changed. Callers and callees of a change are not counted. */
    public static String findings(Comparison comparison) {
        List<String> parts = new ArrayList<>();
        for (Verdict verdict : FINDINGS) {
            int count = count(comparison, verdict);
            if (count > 0) {
                parts.add(Units.count(count) + " " + verdict.label());
            }
        }
        return parts.isEmpty() ? "No function changed beyond noise" : String.join(", ", parts);
    }

    /** How many functions account for a change of this kind. */
    public static int count(Comparison comparison, Verdict verdict) {
        int count = 0;
        for (FunctionChange row : comparison.functions()) {
            count += row.verdict() == verdict && row.accountsForChange() ? 1 : 0;
        }
        return count;
    }

    /** "4.13 s of cpu-clock in 2,063 samples". */
    public static String size(Comparison comparison, Side side) {
        Measure measure = comparison.tree(side).measure();
        String rows = measure.describeRows(comparison.count(side));
        return comparison.total(side) == comparison.count(side)
                ? rows
                : measure.format(comparison.total(side)) + " of " + measure.label() + " in " + rows;
    }

    /** What was taken out, in a sentence without its full stop. */
    public static String scale(Scale scale) {
        String factor = "×" + factor(scale.factor()) + " (" + interval(scale.interval()) + ")";
        return switch (scale.basis()) {
            case COMMON_FACTOR -> "Common factor " + factor + " taken out";
            case TOTALS -> "Shares compared; the total moved " + factor;
            case ABSOLUTE, TOO_FEW_FUNCTIONS -> "Absolute costs compared";
            case DURATIONS -> "Counts and durations compared, with no common factor";
        };
    }

    /** With two decimals near 1, and three digits at most beyond. */
    public static String factor(double value) {
        if (value >= 1e6) {
            return "∞";
        }
        return value >= 99.95 ? Units.count(Math.round(value)) : Units.fixed(value, value >= 9.995 ? 1 : 2);
    }

    private static String interval(RatioInterval interval) {
        return factor(interval.low()) + " – " + factor(interval.high());
    }
}
