package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aligned columns under a line of headings. A long table is aligned a batch of rows at a time. */
final class TextTable implements TableWriter {
    private static final int BATCH_CELLS = 100_000;
    /** A wider cell pushes the rest of its own row aside, and not the whole table. */
    private static final int WIDEST_COLUMN = 60;

    private final OutputStream out;
    private final List<Column> columns;
    private final int[] widths;
    private final List<String> cells = new ArrayList<>();

    private TextTable(OutputStream out, List<Column> columns) {
        this.out = out;
        this.columns = columns;
        widths = new int[columns.size()];
    }

    static TableWriter on(OutputStream out, List<Column> columns) throws IOException {
        TableWriter table = new TextTable(out, columns);
        for (Column column : columns) {
            table.text(column.name());
        }
        return table;
    }

    @Override
    public TableWriter text(@Nullable String value) {
        return literal(value == null ? "" : Escape.terminal(value));
    }

    @Override
    public TableWriter literal(String value) {
        int column = cells.size() % widths.length;
        if (value.length() <= WIDEST_COLUMN) {
            widths[column] = Math.max(widths[column], value.length());
        }
        cells.add(value);
        return this;
    }

    @Override
    public void endRow() throws IOException {
        if (cells.size() >= BATCH_CELLS) {
            writeBatch();
        }
    }

    @Override
    public void close() throws IOException {
        writeBatch();
        out.flush();
    }

    private void writeBatch() throws IOException {
        for (int first = 0; first + widths.length <= cells.size(); first += widths.length) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = cells.get(first + column);
                String padding = " ".repeat(Math.max(0, widths[column] - cell.length()));
                boolean right = columns.get(column).rightAligned();
                line.append(right ? padding : cell)
                        .append(right ? cell : padding)
                        .append("  ");
            }
            out.write(line.toString().stripTrailing().getBytes(UTF_8));
            out.write('\n');
        }
        cells.clear();
    }
}
