package offbox.viewer.widgets;

import java.util.List;
import javafx.collections.ObservableListBase;

/** A table's rows, which are replaced all at once and never copied. */
final class Rows<R> extends ObservableListBase<R> {
    private final List<R> rows;

    Rows(List<R> rows) {
        this.rows = rows;
    }

    @Override
    public R get(int index) {
        return rows.get(index);
    }

    @Override
    public int size() {
        return rows.size();
    }

    List<R> snapshot() {
        return rows;
    }
}
