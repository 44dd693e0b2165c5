package offbox.export;

import java.util.List;
import java.util.StringJoiner;

/** Keeps names from a recording, which anybody may have chosen, from acting as anything but text. */
public final class Escape {
    private Escape() {}

    /** On one line, and without the characters that steer a terminal or turn the direction of text. */
    public static String terminal(String text) {
        int at = 0;
        while (at < text.length() && !steers(text.charAt(at))) {
            at++;
        }
        if (at == text.length()) {
            return text;
        }
        StringBuilder safe = new StringBuilder().append(text, 0, at);
        for (; at < text.length(); at++) {
            char next = text.charAt(at);
            if (!steers(next)) {
                safe.append(next);
            } else if (next < 0x100) {
                safe.append("\\x").append(Integer.toHexString(0x100 | next), 1, 3);
            } else {
                safe.append("\\u").append(Integer.toHexString(next));
            }
        }
        return safe.toString();
    }

    /** One frame of a folded stack. */
    public static String folded(String name) {
        return terminal(name).replace(';', ':');
    }

    /** One field. What a spreadsheet would run as a formula gets an apostrophe in front. */
    public static String csv(String text) {
        String field = terminal(text);
        if (!field.isEmpty() && "=+-@".indexOf(field.charAt(0)) >= 0) {
            field = "'" + field;
        }
        boolean quoted = field.indexOf(',') >= 0 || field.indexOf('"') >= 0 || field.indexOf(';') >= 0;
        return quoted ? '"' + field.replace("\"", "\"\"") + '"' : field;
    }

    /** For the text of an element, or an attribute in double quotes. */
    public static String xml(String text) {
        return terminal(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** A command line for a POSIX shell. */
    public static String shell(List<String> arguments) {
        StringJoiner line = new StringJoiner(" ");
        for (String argument : arguments) {
            boolean plain = !argument.isEmpty();
            for (int at = 0; at < argument.length(); at++) {
                char next = argument.charAt(at);
                plain &= (next < 0x80 && Character.isLetterOrDigit(next)) || "-_.,/:=@+%".indexOf(next) >= 0;
            }
            line.add(plain ? argument : "'" + argument.replace("'", "'\\''") + "'");
        }
        return line.toString();
    }

    /** A command line to be typed on this desktop: as {@link #shell}, but on Windows for cmd and PowerShell. */
    public static String command(List<String> arguments) {
        return System.getProperty("os.name").startsWith("Windows") ? windows(arguments) : shell(arguments);
    }

    /** Backslashes are plain text there, except before a quote. */
    static String windows(List<String> arguments) {
        StringJoiner line = new StringJoiner(" ");
        for (String argument : arguments) {
            line.add(
                    argument.matches("[\\w./:=+\\\\-]+")
                            ? argument
                            : '"'
                                    + argument.replaceAll("(\\\\+)(\"|\\z)", "$1$1$2")
                                            .replace("\"", "\"\"")
                                    + '"');
        }
        return line.toString();
    }

    private static boolean steers(char character) {
        return character < ' '
                || (character >= 0x7f && character <= 0x9f)
                || (character >= 0x2028 && character <= 0x202e)
                || (character >= 0x2066 && character <= 0x2069)
                || character >= 0xfffe;
    }
}
