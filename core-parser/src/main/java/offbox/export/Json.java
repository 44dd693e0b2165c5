package offbox.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;

/** JSON output as all commands write it. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private Json() {}

    /** A UTF-8 generator. Closing it flushes into the stream and leaves that open. */
    public static JsonGenerator generator(OutputStream out) throws IOException {
        return FACTORY.createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)
                .setRootValueSeparator(null);
    }

    /** A field that is null unless its value is known. */
    public static void numberIf(JsonGenerator json, String key, boolean known, long value) throws IOException {
        if (known) {
            json.writeNumberField(key, value);
        } else {
            json.writeNullField(key);
        }
    }

    /** Ends an object that has a line to itself. */
    public static void endLine(JsonGenerator json) throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
