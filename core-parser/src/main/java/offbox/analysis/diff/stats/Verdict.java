package offbox.analysis.diff.stats;

import java.util.Locale;

/** What became of a function or call path. Everything but {@link #SAME} is beyond noise. */
public enum Verdict {
    SLOWER,
    FASTER,
    NEW,
    GONE,
    SAME;

    /** The verdict on a change that is known to be beyond noise. */
    static Verdict ofRealChange(double before, double after, boolean rose) {
        if (rose) {
            return before == 0 ? NEW : SLOWER;
        }
        return after == 0 ? GONE : FASTER;
    }

    public boolean changed() {
        return this != SAME;
    }

    public boolean worse() {
        return this == SLOWER || this == NEW;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
