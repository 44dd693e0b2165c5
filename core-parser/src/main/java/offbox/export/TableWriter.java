package offbox.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as aligned text, as one JSON object a line, or as CSV. Give each row its cells in the order of the
 * columns, then {@link #endRow}. Closing the table writes what it holds back, and leaves the stream open.
 */
public interface TableWriter extends Closeable {
    /**
     * A column.
     *
     * @param name the key in JSON, and the heading in CSV and text
     */
    record Column(String name, boolean rightAligned) {
        public static Column left(String name) {
            return new Column(name, false);
        }

        public static Column right(String name) {
            return new Column(name, true);
        }
    }

    interface Nested {
        String flat() throws IOException;

        /** {@code out} is the generator's stream, for what is encoded already; flush the generator first. */
        void writeJson(JsonGenerator json, OutputStream out) throws IOException;
    }

    static TableWriter of(Format format, OutputStream out, List<Column> columns) throws IOException {
        return switch (format) {
            case TEXT -> TextTable.on(out, columns);
            case JSON -> JsonTable.on(out, columns);
            case CSV -> CsvTable.on(out, columns);
            case MARKDOWN -> MarkdownTable.on(out, columns);
        };
    }

    /** Escaped as the format needs. Null is an unknown value: null in JSON, and empty elsewhere. */
    TableWriter text(@Nullable String value) throws IOException;

    /** A number, true or false that is already spelled as JSON spells it. */
    TableWriter literal(String value) throws IOException;

    /** A list or an object. Formats that cannot nest get its {@link Nested#flat} form. */
    default TableWriter nested(Nested value) throws IOException {
        return text(value.flat());
    }

    /** In JSON the key is left out; elsewhere the cell is empty. */
    default TableWriter absent() throws IOException {
        return text(null);
    }

    void endRow() throws IOException;

    default TableWriter number(long value) throws IOException {
        return literal(Long.toString(value));
    }

    /** Unknown if it is not finite. */
    default TableWriter decimal(double value) throws IOException {
        return Double.isFinite(value) ? literal(Double.toString(value)) : text(null);
    }

    default TableWriter numberIf(boolean known, long value) throws IOException {
        return known ? number(value) : text(null);
    }
}
