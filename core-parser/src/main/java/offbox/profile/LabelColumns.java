package offbox.profile;

import java.util.ArrayList;
import java.util.List;

/** The labels of a table: a column for each key that any of its rows has, in the order of {@link LabelKeys}. */
public record LabelColumns(List<LabelColumn> columns) {
    public static final LabelColumns NONE = new LabelColumns(List.of());

    public LabelColumns {
        columns = List.copyOf(columns);
    }

    public boolean has(LabelKey key) {
        return indexOf(key) >= 0;
    }

    /** For a key that is not in use, a column in which no row has it. */
    public LabelColumn column(LabelKey key) {
        int index = indexOf(key);
        return index >= 0 ? columns.get(index) : new LabelColumn(key);
    }

    /** With this column in the place of any other of its key. */
    public LabelColumns with(LabelColumn column) {
        List<LabelColumn> changed = new ArrayList<>(columns);
        if (has(column.key())) {
            changed.remove(indexOf(column.key()));
        }
        if (!column.isEmpty()) {
            changed.add(column);
        }
        changed.sort((a, b) -> LabelKeys.placeOf(a.key()) - LabelKeys.placeOf(b.key()));
        return new LabelColumns(changed);
    }

    long bytes() {
        long bytes = 0;
        for (LabelColumn column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    private int indexOf(LabelKey key) {
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).key().equals(key)) {
                return index;
            }
        }
        return -1;
    }
}
