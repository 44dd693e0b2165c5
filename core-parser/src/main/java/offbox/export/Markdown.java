package offbox.export;

import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Keeps text from acting as Markdown. It uses code spans and not backslashes, since only a code span also stops a code
 * host from mentioning a user, linking an issue or drawing an emoji.
 */
public final class Markdown {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&@#~$!=^]|:\\S|www\\.|GH-\\d");
    private static final Pattern STARTS_BLOCK = Pattern.compile("[-+]+|\\d+[.)]");

    private Markdown() {}

    /** A name, as code. */
    public static String code(String name) {
        String text = Escape.terminal(name);
        if (text.isBlank()) {
            return "";
        }
        String fence = "`";
        while (text.contains(fence)) {
            fence += "`";
        }
        String padding = fence.length() > 1 ? " " : "";
        return fence + padding + text + padding + fence;
    }

    /** A sentence, in which the words that could be markup are code. */
    public static String prose(String sentence) {
        StringJoiner words = new StringJoiner(" ");
        for (String word : Escape.terminal(sentence).strip().split(" ", -1)) {
            boolean startsBlock =
                    words.length() == 0 && STARTS_BLOCK.matcher(word).matches();
            boolean comparesOnly = words.length() > 0 && (word.equals("<") || word.equals(">"));
            int end = word.length() - (word.endsWith(",") || word.endsWith(".") || word.endsWith(":") ? 1 : 0);
            boolean marksUp = MARKUP.matcher(word).find() && !comparesOnly;
            words.add(startsBlock ? code(word) : marksUp ? code(word.substring(0, end)) + word.substring(end) : word);
        }
        return words.toString();
    }

    /** One line for people to read, in either of their formats. */
    public static String line(Format format, String sentence) {
        return format == Format.MARKDOWN ? prose(sentence) : Escape.terminal(sentence);
    }
}
