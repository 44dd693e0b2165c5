package offbox.load.script;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import offbox.load.imported.ByteLines;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.TimeOrder;
import org.jspecify.annotations.Nullable;

/** The samples as the text lists them. That is nearly always in time order, and only if not are they copied. */
final class ScriptRows {
    /** From here on, the number of rows so far tells how many the file has. */
    private static final int ROWS_FOR_ESTIMATE = 1 << 18;

    private SampleTable.Builder rows = new SampleTable.Builder(0);
    private long latest;

    /** Each row's own time, once one has come too late. The table then holds the latest time so far. */
    private @Nullable LongArrayList times;

    private int firstLate;

    /** @param time negative for a row that has none */
    SampleTable.Builder add(long time, int thread, int cpu, int event, long period, int stack, StackQuality quality) {
        if (time >= 0 && time < latest && times == null) {
            times = new LongArrayList();
            firstLate = rows.size();
        }
        latest = Math.max(latest, time);
        if (times != null) {
            times.add(time < 0 ? latest : time);
        }
        return rows.add(latest, thread, cpu, event, period, stack, quality);
    }

    /** Growing step by step would need more than twice the memory of the table. */
    void reserve(ByteLines lines) {
        if (rows.size() == ROWS_FOR_ESTIMATE) {
            int expected = (int) Math.min(Integer.MAX_VALUE / 2.0, 1.03 * ROWS_FOR_ESTIMATE / lines.fractionRead());
            rows = copy(rows.build(), null, expected);
        }
    }

    int size() {
        return rows.size();
    }

    SampleTable build() {
        SampleTable table = rows.build();
        if (times == null) {
            return table;
        }
        long[] own = new long[table.size()];
        for (int row = 0; row < own.length; row++) {
            own[row] = row < firstLate ? table.time(row) : times.getLong(row - firstLate);
        }
        return copy(table, own, own.length).build();
    }

    /** @param newTimes by which the rows are also sorted */
    private static SampleTable.Builder copy(SampleTable table, long @Nullable [] newTimes, int capacity) {
        SampleTable.Builder copy = new SampleTable.Builder(capacity);
        int[] order = newTimes == null ? null : TimeOrder.of(newTimes, newTimes.length);
        for (int index = 0; index < table.size(); index++) {
            int row = order == null ? index : order[index];
            copy.add(
                    newTimes == null ? table.time(row) : newTimes[row],
                    table.thread(row),
                    table.cpu(row),
                    table.event(row),
                    table.period(row),
                    table.stack(row),
                    table.quality(row));
            int length = table.payloadLength(row);
            if (length > 0) {
                copy.payload(table.payload(row).copy(0, length), 0, length);
            }
        }
        return copy;
    }
}
