package offbox.analysis.counters;

import offbox.analysis.query.Measure;
import offbox.text.Units;

/**
 * One event divided by another.
 *
 * @param name as --ratio takes it
 * @param title for a heading
 */
public record Ratio(String name, String title, Measure over, Measure under, Scale scale) {
    /** With fewer samples of the divisor, chance alone moves a ratio by more than a third. */
    public static final int LEAST_SAMPLES = 10;

    public enum Scale {
        /** Work done, of which more is better. */
        THROUGHPUT(1),
        PLAIN(1),
        /** A part of a whole, from 0 to 1. */
        SHARE(1),
        PER_THOUSAND(1e3),
        PER_SECOND(1e9);

        private final double factor;

        Scale(double factor) {
            this.factor = factor;
        }
    }

    boolean dividesLike(Ratio other) {
        return over.equals(other.over) && under.equals(other.under);
    }

    /** The title without the capital that it has only as a heading. */
    public String inSentence() {
        return title.matches("[A-Z][a-z].*") ? Character.toLowerCase(title.charAt(0)) + title.substring(1) : title;
    }

    /** Not a number where the samples are too few to tell. */
    public double ofSelf(Reading above, Reading below) {
        return of(above.self(), below.self(), below.selfCount());
    }

    /** Not a number where the samples are too few to tell. */
    public double ofTotal(Reading above, Reading below) {
        return of(above.total(), below.total(), below.totalCount());
    }

    private double of(long above, long below, int samples) {
        return below <= 0 || samples < LEAST_SAMPLES ? Double.NaN : scale.factor * (double) above / (double) below;
    }

    /** "1.85", "3.20 %", "48,211/s"; empty for what is not a number. */
    public String format(double value) {
        if (Double.isNaN(value)) {
            return "";
        }
        return switch (scale) {
            case SHARE -> digits(100 * value) + " %";
            case PER_SECOND -> digits(value) + "/s";
            default -> digits(value);
        };
    }

    private static String digits(double value) {
        if (value >= 100 || value == 0) {
            return Units.compact(Math.round(value));
        }
        return Units.fixed(
                value, value >= 10 ? 1 : value >= 0.1 ? 2 : (int) Math.min(9, 1 - Math.floor(Math.log10(value))));
    }
}
