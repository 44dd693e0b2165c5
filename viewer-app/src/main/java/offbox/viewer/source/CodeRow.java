package offbox.viewer.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotation;
import offbox.annotate.Charge;
import offbox.annotate.Instruction;
import offbox.annotate.SourceFile;
import offbox.annotate.SourceLine;
import org.jspecify.annotations.Nullable;

/**
 * A row of either table.
 *
 * @param key the line number or the address
 * @param note what is inlined here, or ""
 * @param target the row that a jump goes to, or {@link #NO_ROW}
 */
record CodeRow(
        Kind kind,
        String key,
        String text,
        String note,
        @Nullable SourceLine place,
        Charge charge,
        int target) {
    static final int NO_ROW = -1;

    enum Kind {
        LINE,
        /** A line before the function's first or after its last. */
        OUTSIDE,
        INSTRUCTION,
        HEADING
    }

    static List<CodeRow> ofSource(SourceFile file, FunctionTable functions) {
        List<SourceFile.Line> lines = file.lines();
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (SourceFile.Line line : lines) {
            first = line.hasCode() ? Math.min(first, line.number()) : first;
            last = line.hasCode() ? line.number() : last;
        }
        List<CodeRow> rows = new ArrayList<>(lines.size());
        for (SourceFile.Line line : lines) {
            StringJoiner inlined = new StringJoiner(", ", "inlined: ", "").setEmptyValue("");
            line.charge().callees().stream()
                    .filter(Charge.Callee::inlined)
                    .forEach(callee ->
                            inlined.add(functions.get(callee.function()).name()));
            rows.add(new CodeRow(
                    line.number() < first || line.number() > last ? Kind.OUTSIDE : Kind.LINE,
                    Integer.toString(line.number()),
                    Objects.requireNonNullElse(line.text(), ""),
                    inlined.toString(),
                    new SourceLine(file.path(), line.number()),
                    line.charge(),
                    NO_ROW));
        }
        return rows;
    }

    static List<CodeRow> ofInstructions(List<Annotation.Block> blocks) {
        List<CodeRow> rows = new ArrayList<>();
        for (Annotation.Block block : blocks) {
            List<Instruction> instructions = block.instructions();
            if (block.host() != null || blocks.size() > 1) {
                String alone = instructions.get(0).text() == null ? "Sampled addresses" : "Not inlined";
                String title = block.host() == null ? alone : "Inlined into " + block.host();
                rows.add(new CodeRow(Kind.HEADING, "", title, "", null, Charge.NONE, NO_ROW));
            }
            int firstRow = rows.size();
            long[] addresses =
                    instructions.stream().mapToLong(Instruction::address).toArray();
            for (Instruction instruction : instructions) {
                int target = Arrays.binarySearch(addresses, instruction.target());
                rows.add(new CodeRow(
                        Kind.INSTRUCTION,
                        Long.toHexString(instruction.address()),
                        Objects.requireNonNullElse(instruction.text(), ""),
                        instruction.origin() == null ? "" : instruction.origin().brief(),
                        instruction.place(),
                        instruction.charge(),
                        target < 0 ? NO_ROW : firstRow + target));
            }
        }
        return rows;
    }

    List<Token> tokens() {
        List<Token> tokens = new ArrayList<>(
                switch (kind) {
                    case LINE, OUTSIDE -> Token.ofSource(text);
                    case INSTRUCTION -> Token.ofInstruction(text);
                    case HEADING -> List.of(new Token(text, "block-title"));
                });
        if (!note.isEmpty()) {
            tokens.add(new Token(" ".repeat(gapBeforeNote()), ""));
            tokens.add(new Token(note, "note"));
        }
        return tokens;
    }

    /** In characters of the code's font, a little too many. */
    int width() {
        return text.length() + (note.isEmpty() ? 0 : gapBeforeNote() + note.length() * 4 / 5);
    }

    /** Notes of short instructions stand in one column. */
    private int gapBeforeNote() {
        return text.isEmpty() ? 0 : Math.max(2, kind == Kind.INSTRUCTION ? 26 - text.length() : 0);
    }
}
