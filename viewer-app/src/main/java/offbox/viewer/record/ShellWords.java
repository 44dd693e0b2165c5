package offbox.viewer.record;

import java.util.ArrayList;
import java.util.List;

/** Splits a typed command line as a shell would: by blanks, quotes and backslashes. Nothing is expanded. */
final class ShellWords {
    private static final String OPERATORS = "|&;<>";

    private ShellWords() {}

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        for (int at = 0; at < line.length(); at++) {
            char next = line.charAt(at);
            if (quote == 0 && Character.isWhitespace(next)) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
            if (quote == 0 && OPERATORS.indexOf(next) >= 0) {
                throw new IllegalArgumentException(
                        "No shell runs the command. Put " + next + " in quotes, or record: sh -c 'COMMAND LINE'");
            }
            if (quote == 0 ? next == '\'' || next == '"' : next == quote) {
                quote = quote == 0 ? next : 0;
            } else if (next == '\\' && at + 1 < line.length() && isEscaped(quote, line.charAt(at + 1))) {
                word.append(line.charAt(++at));
            } else {
                word.append(next);
            }
        }
        if (quote != 0) {
            throw new IllegalArgumentException("The quote " + quote + " is not closed.");
        }
        if (inWord) {
            words.add(word.toString());
        }
        return words;
    }

    private static boolean isEscaped(char quote, char following) {
        return quote == 0 || (quote == '"' && "\"\\$`".indexOf(following) >= 0);
    }
}
