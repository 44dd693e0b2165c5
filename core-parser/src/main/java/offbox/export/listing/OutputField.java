package offbox.export.listing;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import offbox.analysis.intervals.LabelText;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.profile.LabelColumn;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/**
 * A key of JSON and a column of CSV, declared once.
 *
 * @param inCsv false for one that only JSON has
 */
record OutputField(String name, Cell cell, boolean inCsv) {
    interface Cell {
        void write(TableWriter out, int row) throws IOException;
    }

    static OutputField of(String name, Cell cell) {
        return new OutputField(name, cell, true);
    }

    static OutputField text(String name, IntFunction<@Nullable String> value) {
        return of(name, (out, row) -> out.text(value.apply(row)));
    }

    static OutputField number(String name, IntToLongFunction value) {
        return number(name, row -> true, value);
    }

    static OutputField number(String name, IntPredicate known, IntToLongFunction value) {
        return of(name, (out, row) -> out.numberIf(known.test(row), known.test(row) ? value.applyAsLong(row) : 0));
    }

    static OutputField cpu(String name, IntUnaryOperator cpu) {
        return number(name, row -> cpu.applyAsInt(row) != SampleTable.NO_CPU, cpu::applyAsInt);
    }

    /** "pid", "tid" and "comm". */
    static List<OutputField> ofThread(Profile profile, IntUnaryOperator thread) {
        IntFunction<RecordedThread> of = row -> profile.threads().get(thread.applyAsInt(row));
        return List.of(
                number("pid", row -> of.apply(row).pid()),
                number("tid", row -> of.apply(row).tid()),
                text("comm", row -> of.apply(row).name()));
    }

    /** One field, or for a thread two: "waker_tid" and "waker_comm". */
    static List<OutputField> ofLabel(Profile profile, LabelColumn label) {
        String name = label.key().name().replace('-', '_');
        return switch (label.key().type()) {
            case TEXT -> List.of(text(name, label::text));
            case NUMBER -> List.of(number(name, label::has, label::number));
            case DURATION -> List.of(number(name + "_ns", label::has, label::number));
            case ADDRESS -> List.of(text(name, row -> label.has(row) ? ArgumentDecoder.hex(label.number(row)) : null));
            case STACK ->
                List.of(text(
                        name, row -> label.has(row) ? LabelText.of(profile, label, row, SampleTable.NO_CPU) : null));
            case CPU -> List.of(cpu(name, label::code));
            case THREAD ->
                List.of(
                        number(
                                name + "_tid",
                                label::has,
                                row -> profile.threads().get(label.code(row)).tid()),
                        text(
                                name + "_comm",
                                row -> label.has(row)
                                        ? profile.threads().get(label.code(row)).name()
                                        : null));
            case WORDS ->
                List.of(new OutputField(name, (out, row) -> out.literal(jsonList(LabelText.words(label, row))), false));
        };
    }

    private static String jsonList(List<String> plainWords) {
        return plainWords.isEmpty() ? "[]" : "[\"" + String.join("\",\"", plainWords) + "\"]";
    }

    /** Puts the fields with these names first, in this order, and leaves the others as they are. */
    static List<OutputField> startingWith(String names, List<OutputField> fields) {
        List<String> first = List.of(names.split(" ", -1));
        List<OutputField> ordered = new ArrayList<>(fields);
        ordered.sort(Comparator.comparingInt(
                field -> first.contains(field.name) ? first.indexOf(field.name) : first.size()));
        return ordered;
    }

    /** As JSON or CSV. */
    static void write(List<OutputField> fields, int count, IntUnaryOperator rowAt, Format format, OutputStream out)
            throws IOException {
        List<OutputField> shown = fields.stream()
                .filter(field -> field.inCsv || format == Format.JSON)
                .toList();
        try (TableWriter table = TableWriter.of(
                format,
                out,
                shown.stream().map(field -> TableWriter.Column.left(field.name)).toList())) {
            for (int index = 0; index < count; index++) {
                int row = rowAt.applyAsInt(index);
                for (OutputField field : shown) {
                    field.cell.write(table, row);
                }
                table.endRow();
            }
        }
    }
}
