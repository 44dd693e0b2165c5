package offbox.export.annotate;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotation;
import offbox.annotate.Charge;
import offbox.annotate.Instruction;
import offbox.annotate.SourceFile;
import offbox.annotate.SourceLine;
import offbox.binaries.Binary;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import org.jspecify.annotations.Nullable;

/** Annotations as JSON or CSV: a row for each source line that has code, and one for each instruction. */
public final class AnnotationRows {
    private static final List<Column> COLUMNS = List.of(
                    "kind",
                    "symbol",
                    "dso",
                    "file",
                    "line",
                    "address",
                    "text",
                    "self",
                    "total",
                    "host",
                    "inlined",
                    "inlined_file",
                    "inlined_line")
            .stream()
            .map(Column::left)
            .toList();

    private AnnotationRows() {}

    public static void write(List<Annotation> annotations, Format format, OutputStream out) throws IOException {
        try (TableWriter table = TableWriter.of(format, out, COLUMNS)) {
            for (Annotation annotation : annotations) {
                for (SourceFile file : annotation.files()) {
                    writeLines(table, annotation, file);
                }
                for (Annotation.Block block : annotation.blocks()) {
                    writeInstructions(table, annotation, block);
                }
            }
        }
    }

    private static void writeLines(TableWriter table, Annotation annotation, SourceFile file) throws IOException {
        for (SourceFile.Line line : file.lines()) {
            if (line.hasCode()) {
                begin(table, "line", annotation, new SourceLine(file.path(), line.number()));
                table.text(null).text(line.text());
                end(table, line.charge(), null, null);
            }
        }
    }

    private static void writeInstructions(TableWriter table, Annotation annotation, Annotation.Block block)
            throws IOException {
        for (Instruction instruction : block.instructions()) {
            begin(table, "instruction", annotation, instruction.place());
            table.text("0x" + Long.toHexString(instruction.address())).text(instruction.text());
            end(table, instruction.charge(), block.host(), instruction.origin());
        }
    }

    private static void begin(TableWriter table, String kind, Annotation annotation, @Nullable SourceLine place)
            throws IOException {
        FunctionTable functions = annotation.analysis().functions();
        Binary binary = functions.binary(annotation.function());
        table.text(kind).text(functions.get(annotation.function()).fullName());
        table.text(binary == null ? null : binary.path());
        writePlace(table, place);
    }

    private static void end(
            TableWriter table, Charge charge, @Nullable String host, Instruction.@Nullable Origin origin)
            throws IOException {
        table.number(charge.self()).number(charge.total()).text(host);
        table.text(origin == null ? null : origin.function());
        writePlace(table, origin == null ? null : origin.place());
        table.endRow();
    }

    private static void writePlace(TableWriter table, @Nullable SourceLine place) throws IOException {
        table.text(place == null ? null : place.file()).numberIf(place != null, place == null ? 0 : place.line());
    }
}
