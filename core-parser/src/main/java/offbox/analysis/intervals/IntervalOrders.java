package offbox.analysis.intervals;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;

/** Sorts calls. All of a profile's are sorted once for each key, so that sorting those of a new filter is one pass. */
public final class IntervalOrders {
    public enum Key {
        START,
        THREAD,
        NAME,
        RESULT,
        DURATION
    }

    private final Profile profile;
    private final IntervalTable table;
    private final Map<Key, int[]> orders = new EnumMap<>(Key.class);

    public IntervalOrders(Profile profile, IntervalKind kind) {
        this.profile = profile;
        table = profile.intervals(kind);
    }

    /** Ascending, equal calls are in order of start. */
    public SelectedIntervals sort(SelectedIntervals calls, Key key, boolean descending) {
        BitSet wanted = new BitSet(table.size());
        for (int index = 0; index < calls.size(); index++) {
            wanted.set(calls.row(index));
        }
        int[] rows = new int[calls.size()];
        int taken = 0;
        for (int row : order(key)) {
            if (wanted.get(row)) {
                rows[descending ? rows.length - 1 - taken : taken] = row;
                taken++;
            }
        }
        return calls.withRows(rows, rows.length);
    }

    private synchronized int[] order(Key key) {
        return orders.computeIfAbsent(key, this::sortAll);
    }

    private int[] sortAll(Key key) {
        LabelColumn results = table.label(LabelKeys.RESULT);
        int[] rows = new int[table.size()];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = row;
        }
        if (key == Key.START) {
            return rows;
        }
        int[] nameRanks = ranks(table.names());
        int[] threadRanks =
                ranks(profile.threads().stream().map(RecordedThread::name).toList());
        long[] values = new long[rows.length];
        for (int row = 0; row < rows.length; row++) {
            values[row] = switch (key) {
                case THREAD -> (long) threadRanks[table.thread(row)] << Integer.SIZE | table.thread(row);
                case NAME -> nameRanks[table.nameId(row)];
                case RESULT -> results.number(row);
                case START, DURATION -> table.length(row);
            };
        }
        LongArrays.radixSortIndirect(rows, values, true);
        return rows;
    }

    private static int[] ranks(List<String> texts) {
        Map<String, Integer> sorted = new TreeMap<>();
        texts.forEach(text -> sorted.put(text, 0));
        int rank = 0;
        for (Map.Entry<String, Integer> entry : sorted.entrySet()) {
            entry.setValue(rank++);
        }
        return texts.stream().mapToInt(text -> sorted.getOrDefault(text, 0)).toArray();
    }
}
