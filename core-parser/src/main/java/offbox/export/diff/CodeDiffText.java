package offbox.export.diff;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.Side;
import offbox.annotate.compare.CodeChange;
import offbox.annotate.compare.CodeComparison;
import offbox.annotate.compare.MeanAnnotation;
import offbox.annotate.compare.PairedFile;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;

/** A function of both sides for a terminal: its lines and then its instructions, marked as in a unified diff. */
public final class CodeDiffText {
    /** So many rows show around each that has a cost or was edited. */
    private static final int CONTEXT = 3;

    private final Comparison comparison;
    private final OutputStream out;

    private CodeDiffText(Comparison comparison, OutputStream out) {
        this.comparison = comparison;
        this.out = out;
    }

    public static void write(
            Comparison comparison,
            String beforeName,
            String afterName,
            List<CodeComparison> functions,
            OutputStream out)
            throws IOException {
        CodeDiffText text = new CodeDiffText(comparison, out);
        DiffText.writeSides(comparison, beforeName, afterName, out);
        text.line(ChangeText.scale(comparison)
                + ". Costs are totals, with what a line calls. A single line gets no verdict.");
        for (CodeComparison code : functions) {
            text.function(code);
        }
    }

    private void function(CodeComparison code) throws IOException {
        MeanAnnotation either = code.sides().either();
        line("");
        line(either.function().fullName() + " in " + either.binary().name() + ": " + total(code, Side.BEFORE)
                + " before, " + total(code, Side.AFTER) + " after");
        double factor = comparison.scale().factor();
        for (PairedFile file : code.files()) {
            table("Line", file.file().either().path(), CodeChange.of(file, factor));
        }
        for (CodeComparison.PairedBlock block : code.blocks()) {
            table(
                    "Address",
                    block.host() == null ? "Instruction" : "Instruction, as inlined into " + block.host(),
                    CodeChange.of(block, factor));
        }
    }

    private String total(CodeComparison code, Side side) {
        MeanAnnotation annotation = code.sides().of(side);
        return annotation == null
                ? "not seen"
                : comparison.amounts().describe(side, (double)
                        annotation.charge().total());
    }

    private void table(String key, String title, List<CodeChange> rows) throws IOException {
        BitSet shown = new BitSet();
        for (int at = 0; at < rows.size(); at++) {
            CodeChange row = rows.get(at);
            if (row.total(Side.BEFORE) + row.total(Side.AFTER) > 0 || (row.edited() && key.equals("Line"))) {
                shown.set(Math.max(0, at - CONTEXT), Math.min(rows.size(), at + CONTEXT + 1));
            }
        }
        if (shown.isEmpty()) {
            return;
        }
        line("");
        List<Column> columns = new ArrayList<>(Stream.of("Before", "After", "Change", key + " before", "after")
                .map(Column::right)
                .toList());
        columns.add(Column.left("  " + title));
        try (TableWriter table = TableWriter.of(Format.TEXT, out, columns)) {
            for (int at = shown.nextSetBit(0); at >= 0; at = shown.nextSetBit(at + 1)) {
                if (at > shown.nextSetBit(0) && !shown.get(at - 1)) {
                    table.text("")
                            .text("")
                            .text("")
                            .text("…")
                            .text("…")
                            .text("")
                            .endRow();
                }
                row(table, rows.get(at));
            }
        }
    }

    private void row(TableWriter table, CodeChange row) throws IOException {
        boolean rewritten = row.isRewritten();
        if (rewritten) {
            table.text("")
                    .text("")
                    .text("")
                    .text(row.key(Side.BEFORE))
                    .text("")
                    .text("- " + row.text(Side.BEFORE))
                    .endRow();
        }
        for (Side side : Side.values()) {
            table.text(row.total(side) == 0 ? "" : comparison.amounts().format(side, (double) row.total(side)));
        }
        table.text(row.delta() == 0 ? "" : comparison.amounts().delta(row.delta()));
        table.text(rewritten ? "" : row.key(Side.BEFORE)).text(row.key(Side.AFTER));
        table.text((!row.edited() ? "  " : row.sides().after() == null ? "- " : "+ ") + row.text())
                .endRow();
    }

    private void line(String text) throws IOException {
        DiffText.line(out, text);
    }
}
