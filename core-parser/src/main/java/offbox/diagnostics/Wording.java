package offbox.diagnostics;

/** Numbers as messages write them. */
public final class Wording {
    private Wording() {}

    /** "1 record", "12,345 records". */
    public static String count(long count, String noun) {
        StringBuilder digits = new StringBuilder(Long.toUnsignedString(count));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits + " " + noun + (count == 1 ? "" : "s");
    }

    /** "41 %", "0.3 %". Only nothing reads as 0, and only all as 100. */
    public static String percent(double share) {
        long tenths = Math.round(share * 1000);
        if (share > 0 && tenths == 0) {
            return "under 0.1 %";
        }
        if (tenths < 100 && tenths % 10 != 0) {
            return tenths / 10 + "." + tenths % 10 + " %";
        }
        return Math.min(Math.round(share * 100), share < 1 ? 99 : 100) + " %";
    }
}
