package offbox.viewer.functions;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import offbox.analysis.query.FunctionRef;
import org.jspecify.annotations.Nullable;

/** The functions that the user has walked through, with back and forward as in a browser. */
final class VisitedFunctions {
    private final List<FunctionRef> visited = new ArrayList<>();
    private final ReadOnlyObjectWrapper<@Nullable FunctionRef> current = new ReadOnlyObjectWrapper<>();
    private int position = -1;

    ReadOnlyObjectProperty<@Nullable FunctionRef> currentProperty() {
        return current.getReadOnlyProperty();
    }

    void visit(FunctionRef function) {
        if (!function.equals(current.get())) {
            visited.subList(position + 1, visited.size()).clear();
            visited.add(function);
            move(1);
        }
    }

    /** Backwards for -1, and forwards for 1. */
    boolean canMove(int step) {
        return position + step >= 0 && position + step < visited.size();
    }

    void move(int step) {
        if (canMove(step)) {
            position += step;
            current.set(visited.get(position));
        }
    }
}
