package offbox.load.folded;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import offbox.bytes.Bytes;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.load.imported.ByteLines;
import offbox.load.imported.SkippedLines;
import offbox.load.imported.UnitlessCounts;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.TextHead;
import offbox.load.input.Workers;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Reads folded stacks, "root;caller;leaf COUNT", as Offbox and other profilers write them. */
public final class FoldedStacks implements Importer {
    private static final int LONGEST_COUNT = 40;

    /** A tool's banner may have several lines for each stack of a small profile. */
    private static final int MOST_LINES_PER_STACK = 6;

    /** The rows of tables and logs end in numbers too, but have columns or start with a number. */
    private static final Pattern TABLE_ROW = Pattern.compile("  |\t|^(?!0x)[-+\\[]? *\\d|[:=,]$");

    /** Whether a file that starts with these bytes is text with lines of folded stacks near its top. */
    @Override
    public boolean recognizes(Bytes content) {
        String text = TextHead.of(content);
        List<String> lines = text.replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !isRemark(line))
                .toList();
        if (text.indexOf(0) >= 0 || lines.isEmpty()) {
            return false;
        }
        // The head may end inside a line that is very long.
        String last = lines.get(lines.size() - 1);
        int withCallers = text.endsWith(last) && last.length() > 500 && last.indexOf(';') > 0 ? 1 : 0;
        int counted = 0;
        for (String line : lines) {
            if (count(line) != null) {
                counted += TABLE_ROW
                                .matcher(line.substring(0, startOfCount(line)).strip())
                                .find()
                        ? 0
                        : 1;
                withCallers += line.indexOf(';') >= 0 ? 1 : 0;
            }
        }
        return withCallers * MOST_LINES_PER_STACK >= lines.size() || counted * 2 > lines.size();
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) throws IOException {
        String file = input.name();
        FoldedTree tree = new FoldedTree();
        SkippedLines skipped = new SkippedLines();
        long stacks = 0;
        long withTwoCounts = 0;
        try (ByteLines lines = new ByteLines(input.file(), file, workers.progress())) {
            while (lines.advance()) {
                String line = lines.text();
                if (isRemark(line.strip())) {
                    continue;
                }
                BigDecimal count = count(line);
                if (count == null || count.signum() < 0) {
                    skipped.add(lines.number(), line);
                    continue;
                }
                String stack = line.substring(0, startOfCount(line)).strip();
                stacks++;
                withTwoCounts += stack.indexOf(';') >= 0 && count(stack) != null ? 1 : 0;
                tree.add(stack, count);
            }
        }
        if (withTwoCounts > stacks / 2 && stacks > 1) {
            throw new InputException(file + " has two counts on a line, as a differential flame graph's input does."
                    + " Give the two original files to 'offbox diff' instead.");
        }
        List<Diagnostic> notes = new ArrayList<>();
        skipped.addNoteTo(
                notes,
                "a count",
                "A line of folded stacks is \"root;caller;leaf 42\", with a count that is not negative and has no commas.");
        try {
            return tree.toProfile(notes);
        } catch (ArithmeticException e) {
            throw UnitlessCounts.overflow(file, e);
        }
    }

    /** A thread may be called "#1", so a line that has callers and a count is a stack whatever it starts with. */
    private static boolean isRemark(String line) {
        return line.isEmpty()
                || line.startsWith("// ")
                || (line.charAt(0) == '#' && (line.startsWith("# ") || line.indexOf(';') < 0 || count(line) == null));
    }

    private static int startOfCount(String line) {
        int start = line.length();
        while (start > 0 && line.charAt(start - 1) != ' ' && line.charAt(start - 1) != '\t') {
            start--;
        }
        return start;
    }

    /** The number that ends the line: whole, with a point, or with an exponent as awk prints large sums. */
    private static @Nullable BigDecimal count(String line) {
        int start = startOfCount(line);
        if (start == 0
                || line.length() - start > LONGEST_COUNT
                || "0123456789.".indexOf(line.charAt(line.length() - 1)) < 0) {
            return null;
        }
        try {
            BigDecimal count = new BigDecimal(line.substring(start));
            return Math.abs((long) count.scale()) <= LONGEST_COUNT ? count : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
