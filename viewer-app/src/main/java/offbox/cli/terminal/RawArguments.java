package offbox.cli.terminal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.collect.shell.ShellText;

/** Gets back the bytes of arguments that are no text in this locale, which Java has replaced by U+FFFD. */
public final class RawArguments {
    private static final char REPLACED = '\ufffd';

    private RawArguments() {}

    /** Some of this process's arguments, in their order, in the form that {@link ShellText} writes unchanged. */
    public static List<String> restore(List<String> words) {
        if (words.stream().allMatch(word -> word.indexOf(REPLACED) < 0)) {
            return words;
        }
        String[] all;
        try {
            all = new String(Files.readAllBytes(Path.of("/proc/self/cmdline")), ISO_8859_1).split("\0", -1);
        } catch (IOException notLinux) {
            return words;
        }
        Charset locale = Charset.forName(System.getProperty("native.encoding"));
        List<String> restored = new ArrayList<>(words);
        for (int word = words.size() - 1, raw = all.length - 2; word >= 0 && raw >= 0; raw--) {
            byte[] bytes = all[raw].getBytes(ISO_8859_1);
            if (new String(bytes, locale).equals(words.get(word))) {
                restored.set(word, words.get(word).indexOf(REPLACED) < 0 ? words.get(word) : ShellText.ofBytes(bytes));
                word--;
            }
        }
        return restored;
    }
}
