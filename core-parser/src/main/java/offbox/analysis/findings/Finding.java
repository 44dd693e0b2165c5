package offbox.analysis.findings;

import offbox.text.Units;

/**
 * One thing that a person should know about a profile.
 *
 * @param kind a word for programs, such as "lock"
 * @param share from 0 to 1: its part of the time that {@link Findings#basis} names
 */
public record Finding(String kind, double share, String message, Exhibit exhibit) {
    /** The kind of a flaw of the recording that may change the answer. */
    public static final String FLAW = "flaw";

    /** The kind that says that nothing stands out. */
    public static final String FLAT = "flat";

    /** "47.1 %". A flaw has no share of the time, and gets a word. */
    public String shareText() {
        return kind.equals(FLAW) ? "Beware" : Units.percent(Math.round(share * 1e6), 1_000_000);
    }
}
