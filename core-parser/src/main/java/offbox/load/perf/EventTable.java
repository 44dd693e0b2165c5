package offbox.load.perf;

import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.load.rows.SampleRows;
import offbox.perfdata.EventAttr;
import offbox.perfdata.EventList;
import offbox.perfdata.PerfData;
import offbox.perfdata.tracing.TracingData;
import offbox.profile.Event;

/** The events of a profile: those of the recording, less the one that only carries side records. */
final class EventTable {
    static final int HIDDEN = -1;

    private static final String FAULT_FORMAT = "field:void * address; offset:0; size:8; signed:0;";

    private final List<Event> events = new ArrayList<>();
    private final int[] indexes;

    EventTable(PerfData data) {
        EventList recorded = data.events();
        TracingData tracing = tracingData(data);
        indexes = new int[recorded.size()];
        for (int event = 0; event < indexes.length; event++) {
            indexes[event] = recorded.attr(event).isDummy() ? HIDDEN : events.size();
            if (indexes[event] != HIDDEN) {
                events.add(describe(recorded, event, tracing));
            }
        }
    }

    /** Damaged formats are as good as none, and are reported with the events that lack them. */
    private static TracingData tracingData(PerfData data) {
        Bytes bytes = data.features().tracingData();
        try {
            return bytes == null ? TracingData.EMPTY : TracingData.parse(bytes);
        } catch (MalformedException e) {
            return TracingData.EMPTY;
        }
    }

    private static Event describe(EventList recorded, int event, TracingData tracing) {
        EventAttr attr = recorded.attr(event);
        String name = recorded.name(event);
        if (attr.isTracepoint()) {
            TracingData.Tracepoint tracepoint = tracing.find(attr.config());
            name = tracepoint == null || recorded.isNamed(event) ? name : tracepoint.name();
            return new Event(
                    name,
                    Event.Kind.TRACEPOINT,
                    attr.frequency(),
                    attr.period(),
                    tracepoint == null ? null : tracepoint.format());
        }
        Event.Kind kind =
                attr.isClock() ? Event.Kind.CLOCK : recorded.isOffCpu(event) ? Event.Kind.OFF_CPU : Event.Kind.COUNTER;
        return new Event(
                name, kind, attr.frequency(), attr.period(), SampleRows.hasFaultAddress(attr) ? FAULT_FORMAT : null);
    }

    /** A recorded event's index in the profile, or {@link #HIDDEN}. */
    int indexOf(int recordedEvent) {
        return recordedEvent < 0 ? HIDDEN : indexes[recordedEvent];
    }

    List<Event> events() {
        return events;
    }
}
