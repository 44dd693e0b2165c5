package offbox.demangle;

/** Removes template and generic arguments from a name that is already text. */
final class TypeArguments {
    private static final String OPERATOR = "operator";

    private TypeArguments() {}

    /** Brackets that follow no name stay: {@code <T as Trait>::f}, {@code slice::<impl [T]>::len}, {@code <init>}. */
    static String remove(String name) {
        if (name.indexOf('<') < 0) {
            return name;
        }
        StringBuilder out = new StringBuilder(name.length());
        int i = 0;
        while (i < name.length()) {
            if (opensArguments(name, i)) {
                int end = closing(name, i);
                if (end < 0) {
                    return name;
                }
                out.setLength(out.length() - (name.charAt(i - 1) == ' ' ? 1 : 0));
                i = end + 1;
            } else {
                out.append(name.charAt(i++));
            }
        }
        return out.toString();
    }

    private static boolean opensArguments(String name, int at) {
        if (at == 0 || name.charAt(at) != '<') {
            return false;
        }
        // The symbol of an operator is at most three characters long, and "operator< <int>" has a space after it.
        for (int symbolLength = 0; symbolLength <= 4; symbolLength++) {
            int start = at - symbolLength;
            if (name.startsWith(OPERATOR, start - OPERATOR.length()) && !isNamePart(name.charAt(start))) {
                return symbolLength > 1 || (symbolLength == 1 && name.charAt(start) != '<');
            }
        }
        return isNamePart(name.charAt(at - 1));
    }

    private static boolean isNamePart(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }

    private static int closing(String name, int opening) {
        int depth = 0;
        for (int i = opening; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c == '<') {
                depth++;
            } else if (c == '>' && name.charAt(i - 1) != '-' && --depth == 0) {
                return i;
            }
        }
        return -1;
    }
}
