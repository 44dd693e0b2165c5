package offbox.collect.shell;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import offbox.export.Escape;

/** Writes words for a POSIX shell, so that they arrive unchanged. */
public final class ShellText {
    /** A byte that is no part of any character is carried in a string as this plus its value. */
    private static final int RAW_BYTES = 0xdc00;

    private static final Pattern RAW_BYTE = Pattern.compile("[\\x{dc80}-\\x{dcff}]");

    private ShellText() {}

    public static String word(String word) {
        return line(List.of(word));
    }

    public static String line(List<String> words) {
        return RAW_BYTE.matcher(Escape.shell(words))
                .replaceAll(raw -> Matcher.quoteReplacement(
                        "'\"$(printf '\\" + Integer.toOctalString(raw.group().charAt(0) - RAW_BYTES) + "')\"'"));
    }

    /** Only a leading "~/" means anything to the shell. */
    public static String path(String path) {
        return path.startsWith("~/") ? "\"$HOME\"/" + word(path.substring(2)) : word(path);
    }

    /** A word that {@link #line} writes as exactly these bytes, though they are not text. */
    public static String ofBytes(byte[] bytes) {
        StringBuilder word = new StringBuilder();
        for (byte next : bytes) {
            word.append((char) (next >= 0 ? next : RAW_BYTES + (next & 0xff)));
        }
        return word.toString();
    }

    public static String numbers(Collection<Integer> numbers, String separator) {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(separator));
    }
}
