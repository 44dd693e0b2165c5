package offbox.load.script;

import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.profile.Event;
import offbox.profile.RecordingInfo;
import org.jspecify.annotations.Nullable;

/** The lines "# KEY : VALUE" of perf script --header. */
final class ScriptHeader {
    private static final Pattern PROPERTY = Pattern.compile("# ([a-z ]{1,20}?) *: (.*)");
    private static final Pattern EVENT = Pattern.compile("name = (.*?), ");
    private static final Pattern RATE = Pattern.compile("sample_freq } = (\\d{1,18})");
    private static final int MOST_PROPERTIES = 10_000;

    private final Map<String, String> properties = new HashMap<>();
    private final Map<String, String> events = new HashMap<>();

    void add(String line) {
        Matcher property = PROPERTY.matcher(line);
        if (property.matches() && properties.size() + events.size() < MOST_PROPERTIES) {
            Matcher event = EVENT.matcher(property.group(2));
            if (property.group(1).equals("event") && event.lookingAt()) {
                events.putIfAbsent(event.group(1), line);
            } else {
                properties.putIfAbsent(property.group(1), property.group(2));
            }
        }
    }

    @Nullable
    String machine() {
        return properties.get("arch");
    }

    /** The name of the event, if there is only one; else empty. */
    String onlyEvent() {
        return events.size() == 1 ? events.keySet().iterator().next() : "";
    }

    Event event(String name, Event.Kind kind, @Nullable String format) {
        String attributes = events.getOrDefault(name, "");
        Matcher rate = RATE.matcher(attributes);
        long number = rate.find() ? Long.parseLong(rate.group(1)) : 0;
        boolean frequency = attributes.contains(" freq = 1");
        return new Event(name, kind, frequency ? number : 0, frequency ? 0 : number, format);
    }

    RecordingInfo info(boolean anyCallers, long lost) {
        String command = properties.getOrDefault("cmdline", "");
        RecordingInfo.CallGraph graph = !anyCallers
                ? RecordingInfo.CallGraph.NONE
                : command.matches(".*(call-graph|-g)[ =]dwarf.*")
                        ? RecordingInfo.CallGraph.DWARF
                        : command.matches(".*call-graph[ =]lbr.*")
                                ? RecordingInfo.CallGraph.LBR
                                : RecordingInfo.CallGraph.FRAME_POINTER;
        return new RecordingInfo(
                machine(),
                ByteOrder.LITTLE_ENDIAN,
                properties.get("hostname"),
                properties.get("os release"),
                properties.get("perf version"),
                properties.get("cpudesc"),
                (int) number("nrcpus online"),
                number("total memory") << 10,
                command.isEmpty() ? List.of() : List.of(command.split(" ", -1)),
                graph,
                lost);
    }

    private long number(String key) {
        String digits = properties.getOrDefault(key, "").split(" ", 2)[0];
        return digits.matches("\\d{1,12}") ? Long.parseLong(digits) : 0;
    }
}
