package offbox.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object a line. */
final class JsonTable implements TableWriter {
    private final JsonGenerator json;
    private final OutputStream out;
    private final List<Column> columns;
    private int column;

    private JsonTable(OutputStream out, List<Column> columns) throws IOException {
        this.out = out;
        json = Json.generator(out).disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
        this.columns = columns;
    }

    static TableWriter on(OutputStream out, List<Column> columns) throws IOException {
        return new JsonTable(out, columns);
    }

    @Override
    public TableWriter text(@Nullable String value) throws IOException {
        startCell();
        json.writeString(value);
        return this;
    }

    @Override
    public TableWriter literal(String value) throws IOException {
        startCell();
        json.writeRawValue(value);
        return this;
    }

    @Override
    public TableWriter nested(Nested value) throws IOException {
        startCell();
        value.writeJson(json, out);
        return this;
    }

    @Override
    public TableWriter absent() {
        column++;
        return this;
    }

    @Override
    public void endRow() throws IOException {
        Json.endLine(json);
        column = 0;
    }

    @Override
    public void close() throws IOException {
        json.close();
        out.flush();
    }

    private void startCell() throws IOException {
        if (column == 0) {
            json.writeStartObject();
        }
        json.writeFieldName(columns.get(column++).name());
    }
}
