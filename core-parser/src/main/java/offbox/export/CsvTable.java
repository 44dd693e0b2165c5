package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comma-separated values under a line of headings. */
final class CsvTable implements TableWriter {
    private final OutputStream out;
    private final StringBuilder line = new StringBuilder();

    private CsvTable(OutputStream out) {
        this.out = out;
    }

    static TableWriter on(OutputStream out, List<Column> columns) throws IOException {
        TableWriter table = new CsvTable(out);
        for (Column column : columns) {
            table.text(column.name());
        }
        table.endRow();
        return table;
    }

    @Override
    public TableWriter text(@Nullable String value) {
        return literal(value == null ? "" : Escape.csv(value));
    }

    @Override
    public TableWriter literal(String value) {
        line.append(value).append(',');
        return this;
    }

    @Override
    public void endRow() throws IOException {
        line.setCharAt(line.length() - 1, '\n');
        out.write(line.toString().getBytes(UTF_8));
        line.setLength(0);
    }

    @Override
    public void close() throws IOException {
        out.flush();
    }
}
