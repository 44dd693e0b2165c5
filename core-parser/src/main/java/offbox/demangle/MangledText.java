package offbox.demangle;

/** A position in a mangled symbol. Past the end, it peeks at {@link #END}. */
final class MangledText {
    static final char END = 0;

    private final char[] text;
    private int position;

    MangledText(String symbol, int position) {
        this.text = symbol.toCharArray();
        this.position = position;
    }

    int position() {
        return position;
    }

    void seek(int target) {
        position = target;
    }

    boolean atEnd() {
        return position >= text.length;
    }

    char peek() {
        return position < text.length ? text[position] : END;
    }

    char peek(int ahead) {
        return position + ahead < text.length ? text[position + ahead] : END;
    }

    char next() {
        if (atEnd()) {
            throw new Unreadable();
        }
        return text[position++];
    }

    boolean take(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    boolean take(char first, char second) {
        boolean found = peek() == first && peek(1) == second;
        position += found ? 2 : 0;
        return found;
    }

    void expect(char expected) {
        if (!take(expected)) {
            throw new Unreadable();
        }
    }

    int decimal() {
        if (!isDigit(peek())) {
            throw new Unreadable();
        }
        int value = 0;
        while (isDigit(peek())) {
            if (value >= Integer.MAX_VALUE / 10 - 1) {
                throw new Unreadable();
            }
            value = value * 10 + (next() - '0');
        }
        return value;
    }

    String text(int length) {
        if (length > text.length - position) {
            throw new Unreadable();
        }
        position += length;
        return since(position - length);
    }

    /** The text before the next {@code terminator}, which is skipped. */
    String until(char terminator) {
        int start = position;
        while (peek() != terminator) {
            next();
        }
        return new String(text, start, position++ - start);
    }

    String since(int start) {
        return new String(text, start, position - start);
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLower(char c) {
        return c >= 'a' && c <= 'z';
    }

    static boolean isUpper(char c) {
        return c >= 'A' && c <= 'Z';
    }
}
