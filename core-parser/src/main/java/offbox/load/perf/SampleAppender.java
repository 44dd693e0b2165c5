package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import offbox.bytes.Bytes;
import offbox.perfdata.CounterValues;
import offbox.perfdata.EventAttr;
import offbox.perfdata.PerfData;
import offbox.profile.Event;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;

/** Turns rows, given in time order, into a profile's samples. */
final class SampleAppender {
    /** Marks an off-CPU sample as one wait with a real time, not a total. */
    private static final byte[] SINGLE_WAIT = {1};

    private final PerfData data;
    private final SampleRows rows;
    private final EventTable events;
    private final SampleTable.Builder samples;
    private final MemoryAccesses.Labeller accesses;
    private final boolean timed;
    /** The last total of each counter id; by thread if the event is inherited, since each thread then counts anew. */
    private final Int2ObjectOpenHashMap<Long2LongOpenHashMap> totals = new Int2ObjectOpenHashMap<>();

    private long time;

    SampleAppender(ScanResult scanned, SampleRows rows, EventTable events, int expected) {
        this.data = scanned.data();
        this.timed = scanned.scanner().isTimed();
        this.rows = rows;
        this.accesses = rows.accesses.new Labeller();
        this.events = events;
        this.samples = new SampleTable.Builder(expected);
    }

    void write(int row, int thread, int stack, StackQuality quality) {
        boolean timeless = rows.times[row] == SampleRows.TIMELESS;
        time = timeless || !timed ? time : rows.times[row];
        EventAttr attr = data.events().attr(rows.events[row]);
        if (attr.hasCounterValues()) {
            writeGroup(row, attr, thread, stack, quality);
            return;
        }
        int event = events.indexOf(rows.events[row]);
        accesses.label(samples.size(), row);
        samples.add(time, thread, rows.cpus[row], event, rows.periods[row], stack, quality);
        if (rows.payloadLength(row) > 0) {
            samples.payload(rows.payloadBlock(row), rows.payloadStart(row), rows.payloadLength(row));
        } else if (!timeless && events.events().get(event).kind() == Event.Kind.OFF_CPU) {
            samples.payload(SINGLE_WAIT, 0, 1);
        }
    }

    /** A sample for each member whose count grew, with the growth as its period. */
    private void writeGroup(int row, EventAttr attr, int thread, int stack, StackQuality quality) {
        Bytes payload = Bytes.of(rows.payloadBlock(row)).slice(rows.payloadStart(row), rows.payloadLength(row));
        CounterValues values = new CounterValues(payload.withOrder(data.order()), attr);
        Long2LongOpenHashMap last =
                totals.computeIfAbsent(attr.isInherited() ? rows.tids[row] : 0, tid -> new Long2LongOpenHashMap());
        for (int member = 0; member < values.size(); member++) {
            long growth = values.total(member) - last.put(values.id(member), values.total(member));
            int recorded = data.events().withId(values.id(member));
            if (growth > 0 && events.indexOf(recorded) != EventTable.HIDDEN) {
                if (recorded == rows.events[row]) {
                    accesses.label(samples.size(), row);
                }
                samples.add(time, thread, rows.cpus[row], events.indexOf(recorded), growth, stack, quality);
                int fields = rows.payloadLength(row) - values.byteSize();
                if (recorded == rows.events[row] && fields > 0) {
                    samples.payload(rows.payloadBlock(row), rows.payloadStart(row) + values.byteSize(), fields);
                }
            }
        }
    }

    SampleTable build() {
        return accesses.addTo(samples.build());
    }
}
