package offbox.profile;

/** How much of an interval was recorded. */
public enum Extent {
    WHOLE(true, ""),
    /** Only the exit, whose time stands in for the start. */
    EXIT_ONLY(false, "entry not recorded"),
    /** Only the entry: the exit was lost or not asked for. */
    ENTRY_ONLY(false, "exit not recorded"),
    /** Still open when its thread or the recording ended. Its length is only a lower bound. */
    UNFINISHED(false, "unfinished"),
    /** It began before the recording did, and counts from there. */
    OPEN_AT_START(true, ""),
    /** It went on when the recording ended, and counts up to there. */
    OPEN_AT_END(true, ""),
    /**
     * The sum of many waits with one stack, from perf record --off-cpu. It has no place in time: its start is the
     * profile's end, and a timeline leaves it out.
     */
    TOTAL(true, "");

    private final boolean counts;
    private final String remark;

    Extent(boolean counts, String remark) {
        this.counts = counts;
        this.remark = remark;
    }

    /** Whether the interval has a duration that adds to costs. */
    public boolean counts() {
        return counts;
    }

    /** Why it has no duration; empty if it has one. */
    public String remark() {
        return remark;
    }

    /** Whether its length is all of it. */
    public boolean isExact() {
        return this == WHOLE || this == TOTAL;
    }
}
