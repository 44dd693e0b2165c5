package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Left-aligned columns hold names, which become code, and the others numbers. A literal is Markdown already. */
final class MarkdownTable implements TableWriter {
    private static final String NO_BREAK_SPACE = "\u00a0";

    private final OutputStream out;
    private final List<Column> columns;
    private final List<String> cells = new ArrayList<>();

    private MarkdownTable(OutputStream out, List<Column> columns) {
        this.out = out;
        this.columns = columns;
    }

    static TableWriter on(OutputStream out, List<Column> columns) throws IOException {
        TableWriter table = new MarkdownTable(out, columns);
        for (Column column : columns) {
            table.literal(Markdown.prose(column.name()));
        }
        table.endRow();
        for (Column column : columns) {
            table.literal(column.rightAligned() ? "--:" : ":--");
        }
        table.endRow();
        return table;
    }

    @Override
    public TableWriter text(@Nullable String value) {
        String text = value == null ? "" : value;
        if (columns.get(cells.size()).rightAligned()) {
            return literal(text.replace("<", "&lt;").replace(">", "&gt;"));
        }
        // A browser would run the spaces of a tree's indentation together.
        return literal(Markdown.code(text.replace("  ", NO_BREAK_SPACE.repeat(2))));
    }

    @Override
    public TableWriter literal(String value) {
        cells.add(value.replace("|", "\\|"));
        return this;
    }

    @Override
    public void endRow() throws IOException {
        out.write(("| " + String.join(" | ", cells) + " |\n").getBytes(UTF_8));
        cells.clear();
    }

    @Override
    public void close() throws IOException {
        out.flush();
    }
}
