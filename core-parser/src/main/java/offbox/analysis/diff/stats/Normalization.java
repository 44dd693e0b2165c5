package offbox.analysis.diff.stats;

import java.util.Locale;

/** What is taken out of a comparison of sampled costs before it is judged. */
public enum Normalization {
    /** Whatever moved the unchanged functions alike. */
    AUTO,
    /** Nothing: absolute costs are compared. */
    NONE,
    /** The ratio of the totals: percentages are compared. */
    SHARE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
