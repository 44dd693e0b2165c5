package offbox.export.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.SetupDifference;
import offbox.analysis.query.Side;
import offbox.diagnostics.Diagnostic;
import offbox.export.Format;
import offbox.export.Markdown;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.text.Units;

/** A comparison for the comment of a pull request: the result, the functions that changed, and the small print. */
public final class DiffMarkdown {
    private static final int MOST_ROWS = 15;
    private static final int MOST_WARNINGS = 5;
    /** C++ has names that fill a screen. */
    private static final int LONGEST_NAME = 100;

    private static final int LONGEST_SENTENCE = 300;

    private DiffMarkdown() {}

    /** How many rows to list if nobody says: the first causes with their callees. */
    public static int usualRows(Comparison comparison) {
        return Math.min(MOST_ROWS, findings(comparison));
    }

    public static void write(Comparison comparison, String beforeName, String afterName, int limit, OutputStream out)
            throws IOException {
        line(out, "### Offbox: " + ChangeText.findings(comparison));
        paragraph(out, ChangeText.whole(comparison) + ". " + ChangeText.scale(comparison) + ".");
        Diagnostic caveat = ChangeText.caveat(comparison);
        if (caveat != null) {
            paragraph(out, "> " + caveat.message() + " " + caveat.remedy());
        }
        List<FunctionChange> rows = comparison
                .functions()
                .subList(0, Math.min(limit, comparison.functions().size()));
        if (!rows.isEmpty()) {
            line(out, "");
            table(comparison.amounts(), rows, out);
        }
        if (findings(comparison) > rows.size()) {
            paragraph(
                    out,
                    "… and " + Units.count(findings(comparison) - rows.size(), "more function") + " that changed.");
        }
        line(out, "");
        for (Side side : Side.values()) {
            line(
                    out,
                    side.of("- Before: ", "- After: ") + name(side.of(beforeName, afterName)) + ", "
                            + Markdown.prose(ChangeText.size(comparison, side)));
        }
        List<String> differing = comparison.setup().stream()
                .map(SetupDifference::what)
                .filter(what -> !what.equals("Command"))
                .toList();
        if (!differing.isEmpty()) {
            line(out, "- The set-ups differ: " + String.join(", ", differing));
        }
        for (Diagnostic warning : comparison.notes().stream()
                .filter(note -> note.severity() == Diagnostic.Severity.WARNING)
                .limit(MOST_WARNINGS)
                .toList()) {
            line(out, "- Warning: " + Markdown.prose(shortened(warning.message(), LONGEST_SENTENCE)));
        }
    }

    private static void table(Amounts amounts, List<FunctionChange> rows, OutputStream out) throws IOException {
        List<Column> columns =
                new ArrayList<>(List.of(Column.left("Verdict"), Column.left("Function"), Column.left("Cost")));
        columns.addAll(DiffText.numberColumns());
        try (TableWriter table = TableWriter.of(Format.MARKDOWN, out, columns)) {
            for (FunctionChange row : rows) {
                table.literal(row.accountsForChange() ? "**" + row.verdict().label() + "**" : DiffText.verdict(row));
                table.literal((row.followsCause() ? "↳ " : "") + name(row.name()))
                        .literal(row.kind());
                DiffText.numbers(table, amounts, row.change());
                table.endRow();
            }
        }
    }

    private static int findings(Comparison comparison) {
        return (int) comparison.functions().stream()
                .filter(row -> row.accountsForChange() || row.followsCause())
                .count();
    }

    private static String name(String name) {
        return Markdown.code(shortened(name, LONGEST_NAME));
    }

    private static String shortened(String text, int longest) {
        return text.codePointCount(0, text.length()) <= longest
                ? text
                : text.substring(0, text.offsetByCodePoints(0, longest)) + "…";
    }

    private static void paragraph(OutputStream out, String markdown) throws IOException {
        line(out, "\n" + markdown);
    }

    private static void line(OutputStream out, String markdown) throws IOException {
        out.write((markdown + "\n").getBytes(UTF_8));
    }
}
