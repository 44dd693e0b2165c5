package offbox.viewer.table;

import java.util.List;
import javafx.collections.ObservableListBase;

/** A table's rows, which are replaced all at once and never copied. */
final class TableRows<R> extends ObservableListBase<R> {
    private final List<R> all;
    private final List<R> rows;

    /** The table shows those from one index up to but not including another. */
    TableRows(List<R> all, int from, int to) {
        this.all = all;
        rows = all.subList(from, to);
    }

    @Override
    public R get(int index) {
        return rows.get(index);
    }

    @Override
    public int size() {
        return rows.size();
    }

    List<R> all() {
        return all;
    }
}
