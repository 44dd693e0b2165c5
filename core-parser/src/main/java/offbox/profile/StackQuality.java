package offbox.profile;

import java.util.Locale;

/** How a sample's stack came about, and why it ends where it does. */
public enum StackQuality {
    /** Unwound to the start of the thread. */
    COMPLETE,
    /** A hole was closed on evidence. */
    REPAIRED,
    /** The copy of the stack ended. */
    CUT,
    /** There was no unwind data to go on with. */
    STOPPED,
    /** As the kernel recorded it: frame pointers, LBR or just the sampled address. */
    RECORDED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
