package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import offbox.load.rows.MemoryAccesses;
import offbox.load.rows.SampleRows;
import offbox.perfdata.CounterValues;
import offbox.perfdata.EventAttr;
import offbox.perfdata.EventList;
import offbox.profile.SampleTable;
import offbox.profile.TimeOrder;

/** Turns rows, which are in time order, into a profile's samples. It takes over their columns. */
final class SampleColumns {
    private final ScanResult scanned;
    private final SampleRows rows;
    private final EventTable events;
    private final MemoryAccesses.Labeller accesses;

    /** The last total of each counter id; by thread if the event is inherited, since each thread then counts anew. */
    private final Int2ObjectOpenHashMap<Long2LongOpenHashMap> totals = new Int2ObjectOpenHashMap<>();

    SampleColumns(ScanResult scanned, SampleRows rows, EventTable events) {
        this.scanned = scanned;
        this.rows = rows;
        this.events = events;
        this.accesses = rows.accesses.new Labeller();
    }

    SampleTable build(int[] threads, int[] stacks, byte[] qualities) {
        EventList recorded = scanned.data().events();
        SampleTable.Columns columns = new SampleTable.Columns();
        columns.times = times();
        columns.threads = threads;
        columns.cpus = rows.cpus;
        columns.periods = rows.takePeriods();
        columns.usualPeriods = new long[events.events().size()];
        columns.stacks = stacks;
        columns.qualities = qualities;
        columns.payloadPlaces = rows.payloadPlaces;
        columns.payloads = rows.payloads;
        columns.events = rows.events;
        boolean groups = false;
        for (int event = 0; event < recorded.size(); event++) {
            groups |= recorded.attr(event).hasCounterValues();
            if (events.indexOf(event) != EventTable.HIDDEN) {
                columns.usualPeriods[events.indexOf(event)] =
                        recorded.attr(event).usualPeriod();
                columns.events = events.indexOf(event) == event ? columns.events : new short[0];
            }
        }
        if (columns.events.length < rows.size()) {
            columns.events = new short[rows.size()];
            for (int row = 0; row < rows.size(); row++) {
                columns.events[row] = (short) events.indexOf(rows.events[row]);
            }
        }
        for (int row = 0; !groups && !rows.accesses.isEmpty() && row < rows.size(); row++) {
            accesses.label(row, row);
        }
        SampleTable table = new SampleTable(columns);
        return accesses.addTo(groups ? withMembers(table) : table);
    }

    /** What belongs to no moment comes last, and takes the time of the last sample that has one. */
    private long[] times() {
        long[] times = rows.times;
        int timed = scanned.scanner().isTimed() ? TimeOrder.firstAtOrAfter(times, SampleRows.TIMELESS) : 0;
        Arrays.fill(times, timed, times.length, timed == 0 ? 0 : times[timed - 1]);
        return times;
    }

    private SampleTable withMembers(SampleTable leaders) {
        SampleTable.Builder samples = new SampleTable.Builder(leaders.size());
        for (int row = 0; row < leaders.size(); row++) {
            EventAttr attr = scanned.data().events().attr(rows.events[row]);
            if (attr.hasCounterValues()) {
                addGroup(leaders, row, attr, samples);
            } else {
                add(leaders, row, leaders.event(row), leaders.period(row), 0, samples);
            }
        }
        return samples.build();
    }

    /** A sample for each member whose count grew, with the growth as its period. */
    private void addGroup(SampleTable leaders, int row, EventAttr attr, SampleTable.Builder samples) {
        CounterValues values =
                new CounterValues(leaders.payload(row).withOrder(scanned.data().order()), attr);
        Long2LongOpenHashMap last =
                totals.computeIfAbsent(attr.isInherited() ? rows.tids[row] : 0, tid -> new Long2LongOpenHashMap());
        for (int member = 0; member < values.size(); member++) {
            long growth = values.total(member) - last.put(values.id(member), values.total(member));
            int event = events.indexOf(scanned.data().events().withId(values.id(member)));
            if (growth > 0 && event != EventTable.HIDDEN) {
                add(leaders, row, event, growth, values.byteSize(), samples);
            }
        }
    }

    /** Only the event that was sampled has the row's fields, which begin at {@code fieldsAt} of its payload. */
    private void add(SampleTable leaders, int row, int event, long period, int fieldsAt, SampleTable.Builder samples) {
        samples.add(
                leaders.time(row),
                leaders.thread(row),
                leaders.cpu(row),
                event,
                period,
                leaders.stack(row),
                leaders.quality(row));
        if (event == leaders.event(row)) {
            accesses.label(samples.size() - 1, row);
            if (leaders.payloadLength(row) > fieldsAt) {
                samples.payload(
                        leaders.payloadBlock(row),
                        leaders.payloadStart(row) + fieldsAt,
                        leaders.payloadLength(row) - fieldsAt);
            }
        }
    }
}
