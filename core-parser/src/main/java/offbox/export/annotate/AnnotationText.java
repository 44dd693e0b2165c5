package offbox.export.annotate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import offbox.analysis.query.Measure;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotation;
import offbox.annotate.Charge;
import offbox.annotate.Instruction;
import offbox.annotate.SourceFile;
import offbox.annotate.SourceLine;
import offbox.export.Escape;
import offbox.text.Units;

/** An annotation for a terminal: the function's source, then its instructions under the lines that they belong to. */
public final class AnnotationText {
    /** So many lines show around each that has code. */
    private static final int CONTEXT = 3;

    private static final int NOTE_COLUMN = 44;

    private final Annotation annotation;
    private final OutputStream out;

    private AnnotationText(Annotation annotation, OutputStream out) {
        this.annotation = annotation;
        this.out = out;
    }

    public static void write(Annotation annotation, OutputStream out) throws IOException {
        AnnotationText text = new AnnotationText(annotation, out);
        text.writeHeading();
        for (SourceFile file : annotation.files()) {
            text.writeSource(file);
        }
        for (Annotation.Block block : annotation.blocks()) {
            text.writeBlock(block);
        }
    }

    private void writeHeading() throws IOException {
        FunctionTable functions = annotation.analysis().functions();
        Measure measure = annotation.analysis().measure();
        Charge charge = annotation.charge();
        long whole = annotation.analysis().total();
        println("");
        println(functions.get(annotation.function()).fullName() + " in " + functions.binaryName(annotation.function())
                + ": self " + measure.describe(charge.self()) + " (" + Units.percent(charge.self(), whole)
                + "), total " + measure.describe(charge.total()) + " (" + Units.percent(charge.total(), whole) + ")");
        println("Percentages below are of this function's total.");
    }

    private void writeSource(SourceFile file) throws IOException {
        List<SourceFile.Line> lines = file.lines();
        BitSet shown = new BitSet();
        for (int at = 0; at < lines.size(); at++) {
            if (lines.get(at).hasCode()) {
                shown.set(Math.max(0, at - CONTEXT), Math.min(lines.size(), at + CONTEXT + 1));
            }
        }
        println("");
        println(row(
                "Self",
                "Total",
                "Line",
                6,
                file.found() == null ? file.path() : file.found().toString()));
        for (int at = shown.nextSetBit(0); at >= 0; at = shown.nextSetBit(at + 1)) {
            if (at > shown.nextSetBit(0) && !shown.get(at - 1)) {
                println(row("", "", "…", 6, ""));
            }
            SourceFile.Line line = lines.get(at);
            String text = Objects.requireNonNullElse(line.text(), "");
            println(row(line.charge(), Integer.toString(line.number()), 6, noted(text, inlinedAt(line.charge()))));
        }
    }

    private String inlinedAt(Charge charge) {
        StringBuilder note = new StringBuilder();
        for (Charge.Callee callee : charge.callees()) {
            if (callee.inlined()) {
                note.append(note.isEmpty() ? "inlined: " : ", ")
                        .append(annotation
                                .analysis()
                                .functions()
                                .get(callee.function())
                                .name())
                        .append(' ')
                        .append(percent(callee.total()));
            }
        }
        return note.toString();
    }

    private void writeBlock(Annotation.Block block) throws IOException {
        List<Instruction> instructions = block.instructions();
        int width = Math.max(8, hex(instructions.get(instructions.size() - 1)).length());
        println("");
        String title = block.host() == null ? "Instruction" : "Instruction, as inlined into " + block.host();
        println(row("Self", "Total", "Address", width, title));
        SourceLine previous = null;
        for (Instruction instruction : instructions) {
            SourceLine place = instruction.place();
            if (place != null && !place.equals(previous)) {
                println(row("", "", "", width, "; " + place.brief() + "  " + textAt(place)));
            }
            previous = place;
            Instruction.Origin origin = instruction.origin();
            String text = Objects.requireNonNullElse(instruction.text(), "");
            println(row(
                    instruction.charge(),
                    hex(instruction),
                    width,
                    noted(text, origin == null ? "" : "inlined: " + origin.brief())));
        }
    }

    private String textAt(SourceLine place) {
        for (SourceFile file : annotation.files()) {
            if (file.path().equals(place.file()) && file.found() != null) {
                return Objects.requireNonNullElse(
                                file.lines().get(place.line() - 1).text(), "")
                        .strip();
            }
        }
        return "";
    }

    private static String hex(Instruction instruction) {
        return "0x" + Long.toHexString(instruction.address());
    }

    private static String noted(String text, String note) {
        return note.isEmpty() ? text : text + " ".repeat(Math.max(2, NOTE_COLUMN - text.length())) + "[" + note + "]";
    }

    private String row(Charge charge, String key, int keyWidth, String text) {
        return row(percent(charge.self()), percent(charge.total()), key, keyWidth, text);
    }

    private String percent(long cost) {
        return cost == 0 ? "" : Units.percent(cost, annotation.charge().total());
    }

    private static String row(String self, String total, String key, int keyWidth, String text) {
        return right(self, 8) + right(total, 9) + right(key, keyWidth + 2) + "  " + text;
    }

    private static String right(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }

    private void println(String line) throws IOException {
        out.write(Escape.terminal(line.stripTrailing()).getBytes(UTF_8));
        out.write('\n');
    }
}
