package offbox.analysis.diff.stats;

import offbox.analysis.query.Side;

/** How the cost of a function or call path moved. Both costs are as measured; of many runs, they are the means. */
public final class Change {
    private final double before;
    private final double after;
    private final double scale;
    private final Verdict verdict;
    private final Basis basis;

    /** What a verdict rests on. It is asked on demand, as most changes are never looked at. */
    interface Basis {
        RatioInterval interval();

        default double[] runs(Side side) {
            return new double[0];
        }
    }

    Change(double before, double after, double scale, Verdict verdict, Basis basis) {
        this.before = before;
        this.after = after;
        this.scale = scale;
        this.verdict = verdict;
        this.basis = basis;
    }

    /** Two costs that no test has looked at. */
    public static Change unjudged(double before, double after, double scale) {
        return new Change(before, after, scale, Verdict.SAME, () -> RatioInterval.UNBOUNDED);
    }

    public double before() {
        return before;
    }

    public double after() {
        return after;
    }

    public double of(Side side) {
        return side == Side.BEFORE ? before : after;
    }

    public Verdict verdict() {
        return verdict;
    }

    /** After ÷ before ÷ common factor: infinite for what is new, NaN if neither side has any cost. */
    public double ratio() {
        return after / (before * scale);
    }

    /** After ÷ common factor − before: the change in the units of the before side. */
    public double delta() {
        return after / scale - before;
    }

    /** The interval of {@link #ratio()}. */
    public RatioInterval interval() {
        return before == 0 && after == 0 ? RatioInterval.UNBOUNDED : basis.interval();
    }

    /** The cost in each run of a side, divided by that run's factor. It is empty with one run a side. */
    public double[] runs(Side side) {
        return basis.runs(side);
    }

    public boolean hasCostsOf(Change other) {
        return before == other.before && after == other.after;
    }

    public Change withinNoise() {
        return new Change(before, after, scale, Verdict.SAME, basis);
    }
}
