package offbox.demangle;

/** Reads the symbols of the Itanium C++ ABI, which all compilers for Linux follow. */
final class Itanium {
    private Itanium() {}

    static Demangled demangle(String symbol) {
        try {
            return demangle(symbol, false);
        } catch (Unreadable e) {
            return demangle(symbol, true);
        }
    }

    static String signature(String symbol) {
        try {
            return signature(symbol, false);
        } catch (Unreadable e) {
            return signature(symbol, true);
        }
    }

    private static String signature(String symbol, boolean oldScopes) {
        Node encoding = new ItaniumNames(new MangledText(symbol, "_Z".length()), oldScopes).encoding(true);
        return ItaniumPrinter.print(encoding, ItaniumPrinter.Style.SIGNATURE);
    }

    private static Demangled demangle(String symbol, boolean oldScopes) {
        MangledText in = new MangledText(symbol, "_Z".length());
        Node encoding = new ItaniumNames(in, oldScopes).encoding(true);
        String clones = clones(in);
        String brief = ItaniumPrinter.print(encoding, ItaniumPrinter.Style.BRIEF);
        try {
            return new Demangled(
                    ItaniumPrinter.print(encoding, ItaniumPrinter.Style.FULL).concat(clones), brief);
        } catch (Unreadable e) {
            // Too long or deep to spell out; the graph can still have its name.
            return new Demangled(symbol, brief);
        }
    }

    /** The optimizer's marks on its copies of a function: a word each, with any numbers that follow it. */
    private static String clones(MangledText in) {
        StringBuilder clones = new StringBuilder();
        while (!in.atEnd()) {
            int start = in.position();
            in.expect('.');
            do {
                in.next();
            } while (isWordPart(in.peek()) || (in.peek() == '.' && MangledText.isDigit(in.peek(1))));
            clones.append(" [clone ").append(in.since(start)).append(']');
        }
        return clones.toString();
    }

    private static boolean isWordPart(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }
}
