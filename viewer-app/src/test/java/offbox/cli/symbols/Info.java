package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.cli.Run;

/** What {@code offbox info --format json} says about symbols. */
final class Info {
    /** @param rejected "candidate: reason" */
    record Entry(String path, String buildId, String status, String source, String names, List<String> rejected) {}

    private final Map<?, ?> json;

    Info(Run run) {
        try (JsonParser parser = new JsonFactory().createParser(String.join("\n", run.lines()))) {
            parser.nextToken();
            json = (Map<?, ?>) value(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Entry binary(String name) {
        assertThat(binaries(name)).as("%s in %s", name, json.get("binaries")).hasSize(1);
        return binaries(name).get(0);
    }

    List<Entry> binaries(String name) {
        return objects(json.get("binaries"))
                .map(binary -> new Entry(
                        (String) binary.get("path"),
                        (String) binary.get("build_id"),
                        (String) binary.get("status"),
                        (String) binary.get("source"),
                        (String) binary.get("names"),
                        objects(binary.get("rejected"))
                                .map(other -> other.get("candidate") + ": " + other.get("reason"))
                                .toList()))
                .filter(entry -> ("/" + entry.path()).endsWith("/" + name))
                .toList();
    }

    /** A line for each: severity, message and remedy. */
    String diagnostics() {
        return objects(json.get("diagnostics"))
                .map(each -> each.get("severity") + ": " + each.get("message") + " " + each.get("remedy"))
                .collect(Collectors.joining("\n"));
    }

    private static Stream<Map<?, ?>> objects(Object array) {
        return ((List<?>) array).stream().map(object -> (Map<?, ?>) object);
    }

    private static Object value(JsonParser parser) throws IOException {
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            Map<String, Object> object = new HashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String name = parser.currentName();
                parser.nextToken();
                object.put(name, value(parser));
            }
            return object;
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            List<Object> array = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(value(parser));
            }
            return array;
        }
        return parser.getValueAsString();
    }
}
