package offbox.load.speedscope;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.function.LongConsumer;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/** Steps through JSON. Whatever is not as expected is a {@link MalformedException}. */
final class JsonWalk {
    private static final int STEPS_PER_REPORT = 1 << 16;

    private final JsonParser json;
    private final LongConsumer bytesRead;
    private int steps;

    JsonWalk(JsonParser json, LongConsumer bytesRead) {
        this.json = json;
        this.bytesRead = bytesRead;
    }

    /** Moves to the value of the next field of the object that begins here or is being read; null at its end. */
    @Nullable
    String nextField() throws IOException {
        String name = json.nextFieldName();
        if (name != null) {
            json.nextToken();
        }
        return name;
    }

    /** Moves to the next element of an array; false at its end. */
    boolean nextElement() throws IOException {
        if (++steps % STEPS_PER_REPORT == 0) {
            bytesRead.accept(json.currentLocation().getByteOffset());
        }
        return json.nextToken() != JsonToken.END_ARRAY;
    }

    void expectObject() {
        expect(json.hasToken(JsonToken.START_OBJECT), "an object");
    }

    void expectArray() {
        expect(json.hasToken(JsonToken.START_ARRAY), "a list");
    }

    double number() throws IOException {
        expect(json.currentToken().isNumeric() && Double.isFinite(json.getDoubleValue()), "a number");
        return json.getDoubleValue();
    }

    int index() throws IOException {
        expect(json.hasToken(JsonToken.VALUE_NUMBER_INT) && json.getIntValue() >= 0, "the index of a frame");
        return json.getIntValue();
    }

    /** Empty for null. */
    String text() throws IOException {
        expect(json.currentToken().isScalarValue(), "a text");
        return json.getValueAsString("");
    }

    void skip() throws IOException {
        json.skipChildren();
    }

    void expect(boolean holds, String expected) {
        if (!holds) {
            throw new MalformedException("expected " + expected + " in line "
                    + json.currentLocation().getLineNr());
        }
    }
}
