package offbox.text;

/** Numbers as people read them, the same in every locale. It avoids String.format, which is slow to start and to run. */
public final class Units {
    private static final String[] TIME = {"ns", "µs", "ms", "s"};
    private static final String[] MAGNITUDES = {"", "k", "M", "G", "T", "P", "E"};
    private static final String[] SIZES = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
    private static final long LARGEST_EXACT_COUNT = 9_999_999;

    private Units() {}

    /** Three digits: "812 ns", "1.25 ms", "12.0 s". */
    public static String duration(long nanos) {
        return scaled(nanos, TIME);
    }

    /** Three digits: "1.25 MB". */
    public static String bytes(long bytes) {
        return scaled(bytes, SIZES);
    }

    /** Exact below ten million, and else like "3.10 G". */
    public static String compact(long value) {
        return value >= -LARGEST_EXACT_COUNT && value <= LARGEST_EXACT_COUNT ? count(value) : scaled(value, MAGNITUDES);
    }

    /** Exact: "48,211". */
    public static String count(long value) {
        StringBuilder digits = new StringBuilder().append(value);
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** With a noun that takes a plain "s": "1 sample", "48,211 samples". */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** "12.3 %". A part that is neither nothing nor all never reads as either. */
    public static String percent(long part, long whole) {
        double percent = 100 * share(part, whole);
        if (percent > 0 && percent < 0.05) {
            return "<0.1 %";
        }
        return part < whole && percent >= 99.95 ? ">99.9 %" : fixed(percent, 1) + " %";
    }

    /** From 0 to 1; 0 of nothing. */
    public static double share(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }

    /** With exactly this many decimals. */
    public static String fixed(double value, int decimals) {
        long rounded = Math.round(Math.abs(value) * Math.pow(10, decimals));
        StringBuilder text = new StringBuilder().append(rounded);
        while (text.length() <= decimals) {
            text.insert(0, '0');
        }
        if (decimals > 0) {
            text.insert(text.length() - decimals, '.');
        }
        return (value < 0 && rounded != 0 ? text.insert(0, '-') : text).toString();
    }

    private static String scaled(long value, String[] units) {
        double amount = (double) value;
        int unit = 0;
        while (Math.abs(amount) >= 999.5 && unit < units.length - 1) {
            amount /= 1000;
            unit++;
        }
        double size = Math.abs(amount);
        boolean whole = unit == 0 || size >= 99.95;
        return (whole ? count(Math.round(amount)) : fixed(amount, size >= 9.995 ? 1 : 2)) + " " + units[unit];
    }

    public static String capitalized(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
