package offbox.demangle;

/** Reads Rust's older symbols: C++ nested names with escapes, whose last part is a hash. */
final class RustLegacy {
    private static final String HASH_START = "17h";
    private static final int HASH_DIGITS = 16;

    private RustLegacy() {}

    static boolean accepts(String symbol) {
        int hash = symbol.lastIndexOf(HASH_START);
        int end = hash + HASH_START.length() + HASH_DIGITS;
        return hash > 0
                && symbol.startsWith("_ZN")
                && symbol.startsWith("E", end)
                && (end + 1 == symbol.length() || symbol.charAt(end + 1) == '.')
                && isHex(symbol, end - HASH_DIGITS, end);
    }

    static Demangled demangle(String symbol) {
        MangledText in = new MangledText(symbol, "_ZN".length());
        StringBuilder out = new StringBuilder(symbol.length());
        int beforeHash = 0;
        while (!in.take('E')) {
            beforeHash = out.length();
            out.append(beforeHash == 0 ? "" : "::");
            unescape(in.text(in.decimal()), out);
        }
        if (beforeHash == 0) {
            throw new Unreadable();
        }
        return new Demangled(out.toString(), TypeArguments.remove(out.substring(0, beforeHash)));
    }

    static String signature(String symbol) {
        String full = demangle(symbol).full();
        return full.substring(0, full.lastIndexOf("::"));
    }

    private static void unescape(String part, StringBuilder out) {
        int i = part.startsWith("_$") ? 1 : 0;
        while (i < part.length()) {
            int end = part.charAt(i) == '$' ? part.indexOf('$', i + 1) : -1;
            int escaped = end < 0 ? -1 : escaped(part.substring(i + 1, end));
            if (escaped >= 0) {
                out.appendCodePoint(escaped);
                i = end + 1;
            } else if (part.startsWith("..", i)) {
                out.append("::");
                i += 2;
            } else {
                out.append(part.charAt(i++));
            }
        }
    }

    /** The character that an escape stands for, or -1. */
    private static int escaped(String code) {
        return switch (code) {
            case "C" -> ',';
            case "SP" -> '@';
            case "BP" -> '*';
            case "RF" -> '&';
            case "LT" -> '<';
            case "GT" -> '>';
            case "LP" -> '(';
            case "RP" -> ')';
            default -> {
                boolean numeric =
                        code.startsWith("u") && code.length() > 1 && code.length() < 7 && isHex(code, 1, code.length());
                int point = numeric ? Integer.parseInt(code, 1, code.length(), 16) : 0;
                yield Character.isISOControl(point) ? -1 : point;
            }
        };
    }

    private static boolean isHex(String text, int from, int to) {
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (!MangledText.isDigit(c) && (c < 'a' || c > 'f')) {
                return false;
            }
        }
        return true;
    }
}
