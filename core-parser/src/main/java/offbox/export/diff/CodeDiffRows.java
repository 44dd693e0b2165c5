package offbox.export.diff;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import offbox.annotate.Charge;
import offbox.annotate.Instruction;
import offbox.annotate.SourceFile;
import offbox.annotate.SourceLine;
import offbox.annotate.compare.Aligned;
import offbox.annotate.compare.CodeComparison;
import offbox.annotate.compare.PairedFile;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import org.jspecify.annotations.Nullable;

/** A function of both sides as JSON or CSV: the rows of an annotation, with the side before in further columns. */
public final class CodeDiffRows {
    private static final String KEYS =
            "kind symbol dso file line address text self total host inlined inlined_file inlined_line "
                    + "file_before line_before address_before text_before self_before total_before";

    private record Cells(
            @Nullable SourceLine place,
            @Nullable String address,
            @Nullable String text,
            Charge charge) {}

    private CodeDiffRows() {}

    public static void write(List<CodeComparison> functions, Format format, OutputStream out) throws IOException {
        try (TableWriter table = TableWriter.of(
                format, out, Stream.of(KEYS.split(" ")).map(Column::left).toList())) {
            for (CodeComparison code : functions) {
                for (PairedFile file : code.files()) {
                    for (Aligned<SourceFile.Line> row :
                            file.lines().stream().filter(PairedFile::hasCode).toList()) {
                        row(
                                table,
                                "line",
                                code,
                                new Aligned<>(
                                        cells(file.file().before(), row.before()),
                                        cells(file.file().after(), row.after())),
                                null,
                                null);
                    }
                }
                for (CodeComparison.PairedBlock block : code.blocks()) {
                    for (Aligned<Instruction> row : block.instructions()) {
                        row(
                                table,
                                "instruction",
                                code,
                                row.map(CodeDiffRows::cells),
                                block.host(),
                                row.either().origin());
                    }
                }
            }
        }
    }

    private static @Nullable Cells cells(@Nullable SourceFile file, SourceFile.@Nullable Line line) {
        return file == null || line == null
                ? null
                : new Cells(new SourceLine(file.path(), line.number()), null, line.text(), line.charge());
    }

    private static Cells cells(Instruction one) {
        return new Cells(one.place(), "0x" + Long.toHexString(one.address()), one.text(), one.charge());
    }

    private static void row(
            TableWriter table,
            String kind,
            CodeComparison code,
            Aligned<Cells> sides,
            @Nullable String host,
            Instruction.@Nullable Origin origin)
            throws IOException {
        table.text(kind)
                .text(code.sides().either().function().fullName())
                .text(code.sides().either().binary().path());
        side(table, sides.after());
        table.text(host).text(origin == null ? null : origin.function());
        place(table, origin == null ? null : origin.place());
        side(table, sides.before());
        table.endRow();
    }

    private static void side(TableWriter table, @Nullable Cells cells) throws IOException {
        Cells shown = Objects.requireNonNullElse(cells, new Cells(null, null, null, Charge.NONE));
        place(table, shown.place);
        table.text(shown.address)
                .text(shown.text)
                .numberIf(cells != null, shown.charge.self())
                .numberIf(cells != null, shown.charge.total());
    }

    private static void place(TableWriter table, @Nullable SourceLine place) throws IOException {
        table.text(place == null ? null : place.file()).numberIf(place != null, place == null ? 0 : place.line());
    }
}
