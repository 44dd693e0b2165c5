package offbox.perfdata;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.perfdata.simpleperf.SimpleperfData;
import org.jspecify.annotations.Nullable;

/** The events of a recording, and the ids by which records name them. */
public final class EventList {
    public static final int UNKNOWN = -1;

    private static final int MOST_EVENTS = Short.MAX_VALUE;
    private static final long BEFORE_ID = EventAttr.IP | EventAttr.TID | EventAttr.TIME | EventAttr.ADDR;

    final SimpleperfData simpleperf = new SimpleperfData();

    private final List<EventAttr> attrs = new ArrayList<>();
    private final List<@Nullable String> names = new ArrayList<>();
    private final Map<Integer, String> pmuNames = new HashMap<>();
    private final Long2IntOpenHashMap eventsById = new Long2IntOpenHashMap();

    /** Where in a sample its id lies; negative if it has none. */
    private int idOffset = -1;

    EventList() {
        eventsById.defaultReturnValue(UNKNOWN);
        // What perf makes up itself has the id 0.
        eventsById.put(0, 0);
    }

    void add(EventAttr attr, Bytes ids) {
        if (attrs.size() == MOST_EVENTS) {
            throw new MalformedException("it has more than " + MOST_EVENTS + " events");
        }
        for (long at = 0; at + 8 <= ids.size(); at += 8) {
            if (ids.u64(at) != 0) {
                eventsById.put(ids.u64(at), attrs.size());
            }
        }
        if (attrs.isEmpty() && attr.has(EventAttr.IDENTIFIER | EventAttr.ID)) {
            idOffset = attr.has(EventAttr.IDENTIFIER) ? 0 : 8 * Long.bitCount(attr.sampleType & BEFORE_ID);
        }
        attrs.add(attr);
        names.add(null);
    }

    void rename(int event, String name) {
        if (event >= 0 && event < names.size() && !name.isEmpty()) {
            names.set(event, name);
        }
    }

    /** For an event that was opened on a further thread or CPU during the recording. */
    void addId(long event, long id) {
        if (event >= 0 && event < attrs.size()) {
            eventsById.put(id, (int) event);
        }
    }

    void namePmu(int number, String name) {
        pmuNames.put(number, name);
    }

    public int size() {
        return attrs.size();
    }

    public EventAttr attr(int event) {
        return attrs.get(event);
    }

    public boolean isNamed(int event) {
        return names.get(event) != null;
    }

    /** The recorded name, or else the one that perf would give. */
    public String name(int event) {
        String recorded = names.get(event);
        EventAttr attr = attrs.get(event);
        // Some perfs record the events of all kinds of core under one plain name.
        boolean lacksItsPmu = recorded != null && AttrNames.pmuOf(attr) != 0 && !recorded.contains("/");
        return recorded == null || lacksItsPmu ? AttrNames.of(attr, attrs, pmuNames) : recorded;
    }

    /** Whether this is the event that perf record --off-cpu adds. */
    public boolean isOffCpu(int event) {
        return attr(event).isBpfOutput() && name(event).startsWith("offcpu-time");
    }

    public int withId(long id) {
        return attrs.size() == 1 ? 0 : eventsById.get(id);
    }

    /** The event of the sample whose fields lie between {@code body} and {@code end}. */
    int ofSample(RecordBatch batch, int body, int end) {
        int count = attrs.size();
        if (count < 2 || idOffset < 0) {
            return count == 0 ? UNKNOWN : 0;
        }
        return body + idOffset + 8 <= end ? eventsById.get(batch.word(body + idOffset)) : UNKNOWN;
    }

    /** The attr that says which fields end a side record. Without identifiers, all events agree on them. */
    EventAttr ofSideRecord(ByteBuffer buffer, int end) {
        if (attrs.isEmpty()) {
            throw new MalformedException("a record comes before the description of its event");
        }
        boolean identified = attrs.size() > 1 && attrs.get(0).has(EventAttr.IDENTIFIER);
        return attrs.get(identified ? Math.max(0, eventsById.get(buffer.getLong(end - 8))) : 0);
    }
}
