package offbox.profile;

import java.util.Locale;

/** How a sample's stack came about, and why it ends where it does. */
public enum StackQuality {
    /** Unwound to the start of the thread. */
    COMPLETE,
    /** It reaches the start and lacks no frame, but some were inferred from evidence. */
    REPAIRED,
    /** It does not end early, but frames may be missing where it has a [gap]. */
    GAPS,
    /** The copy of the stack ended, or the kernel's walk reached its limit. */
    CUT,
    /** There was no unwind data to go on with. */
    STOPPED,
    /** As the kernel recorded it: frame pointers, LBR or just the sampled address. */
    RECORDED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether the stack hangs under [incomplete]. */
    public boolean isIncomplete() {
        return this == CUT || this == STOPPED;
    }

    /** For people, as in "3 % with gaps". */
    public String phrase() {
        return this == GAPS ? "with gaps" : label();
    }
}
