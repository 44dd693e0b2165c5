package offbox.viewer.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A run of text in one style.
 *
 * @param style a class of source.css, or "" for plain text
 */
public record Token(String text, String style) {
    /** More of a line is not drawn: generated code has lines of megabytes. */
    private static final int LONGEST_LINE = 400;

    /** Of C, C++, Rust and Go, less those that are common names in another of them. */
    private static final Set<String> KEYWORDS = Set.of(("auto bool break case catch char class const constexpr continue"
                    + " default defer delete do double else enum extern false float fn for func goto if impl inline int"
                    + " let long loop mut namespace new nullptr operator private protected pub public register return"
                    + " self short signed sizeof static struct switch template this throw trait true try typedef"
                    + " typename union unsafe unsigned using virtual void volatile while")
            .split(" "));

    /** Colours one line of a language like C on its own, so the inside of a long comment is known only by its star. */
    public static List<Token> ofSource(String whole) {
        String line = whole.length() > LONGEST_LINE ? whole.substring(0, LONGEST_LINE) + "…" : whole;
        String start = line.strip();
        if (start.equals("*") || start.equals("*/") || (start.startsWith("* ") && !start.endsWith(";"))) {
            return List.of(new Token(line, "comment"));
        }
        List<Token> tokens = new ArrayList<>();
        int plain = 0;
        for (int at = 0; at < line.length(); ) {
            Token next = sourceToken(line, at);
            if (!next.style().isEmpty()) {
                tokens.add(new Token(line.substring(plain, at), ""));
                tokens.add(next);
                plain = at + next.text().length();
            }
            at += next.text().length();
        }
        tokens.add(new Token(line.substring(plain), ""));
        tokens.removeIf(token -> token.text().isEmpty());
        return tokens;
    }

    public static List<Token> ofInstruction(String text) {
        int space = text.indexOf(' ');
        int operands = space < 0 ? text.length() : space;
        return List.of(new Token(text.substring(0, operands), "keyword"), new Token(text.substring(operands), ""));
    }

    private static Token sourceToken(String line, int at) {
        char first = line.charAt(at);
        if (line.startsWith("//", at)) {
            return new Token(line.substring(at), "comment");
        }
        if (line.startsWith("/*", at)) {
            int end = line.indexOf("*/", at + 2);
            return new Token(line.substring(at, end < 0 ? line.length() : end + 2), "comment");
        }
        if (first == '"' || first == '\'') {
            int end = at + 1;
            while (end < line.length() && line.charAt(end) != first) {
                end += line.charAt(end) == '\\' ? 2 : 1;
            }
            // Rust's lifetimes open a quote that nothing closes.
            if (end < line.length() && (first == '"' || end - at <= 2 || line.charAt(at + 1) == '\\')) {
                return new Token(line.substring(at, end + 1), "literal");
            }
        }
        int end = at;
        while (end < line.length() && (Character.isLetterOrDigit(line.charAt(end)) || line.charAt(end) == '_')) {
            end++;
        }
        String word = line.substring(at, Math.max(end, at + 1));
        if (Character.isDigit(first)) {
            return new Token(word, "literal");
        }
        return new Token(word, KEYWORDS.contains(word) ? "keyword" : "");
    }
}
