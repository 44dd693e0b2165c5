package offbox.perfdata.tracing;

/** The integer literals of a format's text. */
final class Literals {
    static final long NONE = -1;

    private Literals() {}

    /** A decimal or hexadecimal literal of C that is not negative, or else {@link #NONE}. */
    static long parse(String text) {
        String digits = text.strip();
        int end = digits.length();
        while (end > 0 && "uUlL".indexOf(digits.charAt(end - 1)) >= 0) {
            end--;
        }
        boolean hex = digits.startsWith("0x");
        try {
            return Math.max(NONE, Long.parseLong(digits.substring(hex ? 2 : 0, end), hex ? 16 : 10));
        } catch (NumberFormatException notALiteral) {
            return NONE;
        }
    }
}
