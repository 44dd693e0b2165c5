package offbox.demangle;

/** Decodes Rust's identifiers that are not ASCII: RFC 3492, with "_" in place of "-". */
final class Punycode {
    private static final int BASE = 36;
    private static final int LEAST_THRESHOLD = 1;
    private static final int GREATEST_THRESHOLD = 26;
    private static final int MAX_LENGTH = 1024;

    private Punycode() {}

    static String decode(String encoded) {
        if (encoded.length() > MAX_LENGTH) {
            throw new Unreadable();
        }
        int delimiter = encoded.lastIndexOf('_');
        StringBuilder out = new StringBuilder(encoded.substring(0, Math.max(0, delimiter)));
        MangledText in = new MangledText(encoded, delimiter + 1);
        long point = 128;
        long position = 0;
        int bias = 72;
        for (boolean first = true; !in.atEnd(); first = false) {
            long delta = delta(in, bias);
            int places = out.codePointCount(0, out.length()) + 1;
            bias = adapt(delta / (first ? 700 : 2), places);
            point += (position + delta) / places;
            position = (position + delta) % places;
            if (point > Character.MAX_CODE_POINT || Character.getType((int) point) == Character.SURROGATE) {
                throw new Unreadable();
            }
            out.insert(out.offsetByCodePoints(0, (int) position++), Character.toChars((int) point));
        }
        return out.toString();
    }

    private static long delta(MangledText in, int bias) {
        long delta = 0;
        long weight = 1;
        for (int k = BASE; weight <= Integer.MAX_VALUE; k += BASE) {
            char c = in.next();
            if (!MangledText.isLower(c) && !MangledText.isDigit(c)) {
                break;
            }
            int digit = MangledText.isLower(c) ? c - 'a' : c - '0' + 26;
            int threshold = Math.max(LEAST_THRESHOLD, Math.min(GREATEST_THRESHOLD, k - bias));
            delta += digit * weight;
            if (digit < threshold) {
                return delta;
            }
            weight *= BASE - threshold;
        }
        throw new Unreadable();
    }

    private static int adapt(long dampedDelta, int places) {
        long delta = dampedDelta + dampedDelta / places;
        int k = 0;
        while (delta > (BASE - LEAST_THRESHOLD) * GREATEST_THRESHOLD / 2) {
            delta /= BASE - LEAST_THRESHOLD;
            k += BASE;
        }
        return k + (int) (BASE * delta / (delta + 38));
    }
}
