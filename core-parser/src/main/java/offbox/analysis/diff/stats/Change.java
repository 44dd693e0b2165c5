package offbox.analysis.diff.stats;

/** How the cost of a function or call path moved. Both costs are as measured. */
public final class Change {
    private final long before;
    private final long after;
    private final double scale;
    private final Verdict verdict;
    private final CountEvidence evidence;

    Change(long before, long after, double scale, Verdict verdict, CountEvidence evidence) {
        this.before = before;
        this.after = after;
        this.scale = scale;
        this.verdict = verdict;
        this.evidence = evidence;
    }

    public long before() {
        return before;
    }

    public long after() {
        return after;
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

    /** The interval of {@link #ratio()}. It is worked out on demand, as most are never looked at. */
    public RatioInterval interval() {
        return before == 0 && after == 0 ? RatioInterval.UNBOUNDED : evidence.interval();
    }

    public Change withinNoise() {
        return new Change(before, after, scale, Verdict.SAME, evidence);
    }
}
