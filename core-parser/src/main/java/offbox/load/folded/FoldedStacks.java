package offbox.load.folded;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Profile;
import offbox.text.TextInput;
import org.jspecify.annotations.Nullable;

/** Reads folded stacks, "root;caller;leaf COUNT", as Offbox and other profilers write them. */
public final class FoldedStacks implements Importer {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final int SNIFFED_BYTES = 1 << 16;
    private static final int LONGEST_COUNT = 40;
    private static final int QUOTED_CHARACTERS = 40;

    /** Whether a file that starts with these bytes is text with a line of folded stacks near its top. */
    @Override
    public boolean recognizes(Bytes content) {
        String text = TextInput.text(content.copy(0, Math.min(content.size(), SNIFFED_BYTES)));
        if (text.indexOf(0) >= 0) {
            return false;
        }
        boolean first = true;
        for (String raw : text.lines().toList()) {
            String line = trim(raw);
            if (isRemark(line)) {
                continue;
            }
            boolean hasCallers = line.indexOf(';') > 0;
            // The head may end inside a first line that is very long.
            boolean unfinished = first && hasCallers && text.endsWith(raw) && line.length() > QUOTED_CHARACTERS;
            if (unfinished || (count(line) != null && (first || hasCallers))) {
                return true;
            }
            first = false;
        }
        return false;
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) throws IOException {
        String file = input.name();
        FoldedTree tree = new FoldedTree();
        int stacks = 0;
        int withTwoCounts = 0;
        try (InputStream in = Files.newInputStream(input.file());
                BufferedReader lines = new BufferedReader(TextInput.reader(in), SNIFFED_BYTES)) {
            int number = 0;
            for (String raw = lines.readLine(); raw != null; raw = lines.readLine()) {
                number++;
                String line = trim(raw);
                if (isRemark(line)) {
                    continue;
                }
                BigDecimal count = count(line);
                if (count == null || count.signum() < 0) {
                    throw new InputException(file + ", line " + number + ": \"" + tail(line)
                            + "\" does not end in a count. Each line of folded stacks is \"root;caller;leaf 42\", with"
                            + " a count that is not negative and has no commas; mend the line or remove it.");
                }
                String stack = line.substring(0, startOfCount(line)).stripTrailing();
                stacks++;
                withTwoCounts += stack.indexOf(';') >= 0 && count(stack) != null ? 1 : 0;
                tree.add(stack, count);
            }
        }
        if (withTwoCounts > stacks / 2 && stacks > 1) {
            throw new InputException(file + " has two counts on a line, as a differential flame graph's input does."
                    + " Give the two original files to 'offbox diff' instead.");
        }
        try {
            return tree.toProfile();
        } catch (ArithmeticException e) {
            throw new InputException(file + " has counts that add up to more than 2^63; use a larger unit.", e);
        }
    }

    /** Files that were joined with cat have a byte order mark on later lines too. */
    private static String trim(String line) {
        return (!line.isEmpty() && line.charAt(0) == BYTE_ORDER_MARK ? line.substring(1) : line).strip();
    }

    /** A thread may be called "#1", so a line that has callers and a count is a stack whatever it starts with. */
    private static boolean isRemark(String line) {
        return line.isEmpty()
                || (line.charAt(0) == '#' && (line.startsWith("# ") || line.indexOf(';') < 0 || count(line) == null));
    }

    private static int startOfCount(String line) {
        int start = line.length();
        while (start > 0 && line.charAt(start - 1) != ' ' && line.charAt(start - 1) != '\t') {
            start--;
        }
        return start;
    }

    /** The number that ends the line: whole, with decimals, or with an exponent as awk prints large sums. */
    private static @Nullable BigDecimal count(String line) {
        int start = startOfCount(line);
        if (start == 0 || line.length() - start > LONGEST_COUNT || !Character.isDigit(line.charAt(line.length() - 1))) {
            return null;
        }
        try {
            BigDecimal count = new BigDecimal(line.substring(start));
            return Math.abs((long) count.scale()) <= LONGEST_COUNT ? count : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static String tail(String line) {
        return line.length() <= QUOTED_CHARACTERS ? line : "…" + line.substring(line.length() - QUOTED_CHARACTERS);
    }
}
