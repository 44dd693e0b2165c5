package offbox.viewer.state;

import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import offbox.analysis.query.Query;
import org.jspecify.annotations.Nullable;

/** The query, with undo and redo. */
public final class QueryHistory {
    private final ReadOnlyObjectWrapper<Query> current = new ReadOnlyObjectWrapper<>(Query.DEFAULT);
    private final ObservableList<Query> past = FXCollections.observableArrayList();
    private final ObservableList<Query> future = FXCollections.observableArrayList();
    private final BooleanBinding canUndo = Bindings.isNotEmpty(past);
    private final BooleanBinding canRedo = Bindings.isNotEmpty(future);
    private @Nullable Query beforePreview;

    public BooleanBinding canUndo() {
        return canUndo;
    }

    public BooleanBinding canRedo() {
        return canRedo;
    }

    public void undo() {
        step(past, future);
    }

    public void redo() {
        step(future, past);
    }

    ReadOnlyObjectProperty<Query> currentProperty() {
        return current.getReadOnlyProperty();
    }

    void commit(Query query) {
        Query before = beforePreview != null ? beforePreview : current.get();
        beforePreview = null;
        if (!query.equals(before)) {
            past.add(before);
            future.clear();
        }
        current.set(query);
    }

    void preview(Query query) {
        if (beforePreview == null) {
            beforePreview = current.get();
        }
        current.set(query);
    }

    /** Forgets all steps. */
    void reset(Query query) {
        beforePreview = null;
        past.clear();
        future.clear();
        current.set(query);
    }

    private void step(List<Query> from, List<Query> to) {
        commit(current.get());
        if (!from.isEmpty()) {
            to.add(current.get());
            current.set(from.remove(from.size() - 1));
        }
    }
}
