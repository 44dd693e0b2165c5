package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.RatioInterval;
import offbox.analysis.diff.stats.Scale;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Side;
import offbox.diagnostics.Diagnostic;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** The words and numbers of a comparison, the same in the terminal, the SVG and the window. */
public final class ChangeText {
    /** The verdicts that are news, the bad first. */
    public static final List<Verdict> FINDINGS = List.of(Verdict.SLOWER, Verdict.NEW, Verdict.FASTER, Verdict.GONE);

    private ChangeText() {}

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
    public static String sentence(Amounts amounts, Change change) {
        String ratio =
                change.before() == 0 || change.after() == 0 ? "" : ", " + ratio(change) + " (" + interval(change) + ")";
        return verdict(change.verdict()) + ": " + amounts.delta(change.delta()) + ratio;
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
        Scale scale = comparison.scale();
        boolean allAlike = comparison.runs().showVariation()
                && comparison.whole().verdict().changed()
                && scale.basis() == Scale.Basis.COMMON_FACTOR
                && scale.significant();
        if (parts.isEmpty()) {
            return allAlike
                    ? "All functions are " + comparison.whole().verdict().label() + " alike"
                    : "No function changed beyond noise";
        }
        return String.join(", ", parts);
    }

    /** How many functions account for a change of this kind. */
    public static int count(Comparison comparison, Verdict verdict) {
        int count = 0;
        for (FunctionChange row : comparison.functions()) {
            count += row.verdict() == verdict && row.accountsForChange() ? 1 : 0;
        }
        return count;
    }

    /** "4.13 s of cpu-clock in 2,063 samples", or "5 runs, on average 4.13 s of …". */
    public static String size(Comparison comparison, Side side) {
        Measure measure = comparison.tree(side).measure();
        Extents extents = comparison.amounts().extents();
        String rows = measure.describeRows(comparison.count(side));
        String cost = new Amounts(measure, comparison.amounts().unit(), Extents.EQUAL)
                .format(side, comparison.whole().of(side));
        String size = comparison.total(side) == comparison.count(side)
                ? rows
                : measure.countsRows()
                        ? cost + " in all, from about " + rows
                        : cost + " of " + measure.label() + " in " + rows;
        if (extents.differ()) {
            size += ", over "
                    + (extents.areSeconds()
                            ? Units.duration(Math.round(extents.of(side) * 1e9))
                            : Units.count(Math.round(extents.of(side)), extents.noun()));
        }
        int runs = comparison.runs().of(side);
        return runs > 1 ? runs + " runs, on average " + size : size;
    }

    /** "Whole program: slower, ×1.12 (1.08 – 1.16)", without a full stop. */
    public static String whole(Comparison comparison) {
        Change whole = comparison.whole();
        String ratio =
                whole.before() == 0 || whole.after() == 0 ? "" : ", " + ratio(whole) + " (" + interval(whole) + ")";
        return "Whole program: " + verdict(whole.verdict()) + ratio;
    }

    /** What one run a side cannot tell, and how to get more; null with more runs. */
    public static @Nullable Diagnostic caveat(Comparison comparison) {
        return comparison.runs().showVariation()
                ? null
                : Diagnostic.warning(
                        Diagnostic.Topic.RECORDING,
                        (comparison.isOfOneRecording() ? "Both sides are of one run" : "One run a side")
                                + ", so this cannot see variation between runs: a verdict may be chance.",
                        "Record more with offbox compare 'CMD A' 'CMD B', or give a folder of runs for each side.");
    }

    /** What was taken out, in a sentence without its full stop. */
    public static String scale(Comparison comparison) {
        Scale scale = comparison.scale();
        String factor = "×" + factor(scale.factor()) + " (" + interval(scale.interval()) + ")";
        return switch (scale.basis()) {
            case COMMON_FACTOR -> "Common factor " + factor + " taken out";
            case TOTALS -> "Shares compared; the total moved " + factor;
            case ABSOLUTE, TOO_FEW_FUNCTIONS -> "Absolute costs compared";
            case EXTENTS ->
                "Costs compared per " + comparison.amounts().extents().noun();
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
