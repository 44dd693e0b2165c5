package offbox.viewer.widgets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import javafx.scene.Parent;
import javafx.scene.layout.VBox;
import offbox.viewer.jobs.Instalments;

/** A few dozen rows, all in sight. They are made in {@link Instalments} and reused, as filters change them often. */
public final class RowList<N extends Parent> extends VBox {
    private final Supplier<N> factory;
    private final List<N> rows = new ArrayList<>();
    private ObjIntConsumer<N> filler = (row, index) -> {};
    private int count;
    private int ordered;

    public RowList(Supplier<N> factory) {
        this.factory = factory;
        setMinWidth(0);
    }

    /** {@code filler} gets each row with its index, some of them a moment later. */
    public void show(int count, ObjIntConsumer<N> filler) {
        this.count = count;
        this.filler = filler;
        for (int index = 0; index < rows.size(); index++) {
            fill(index);
        }
        for (; ordered < count; ordered++) {
            Instalments.run(this::addRow);
        }
    }

    private void addRow() {
        N row = factory.get();
        rows.add(row);
        fill(rows.size() - 1);
        getChildren().add(row);
        row.applyCss();
    }

    private void fill(int index) {
        Labels.show(rows.get(index), index < count);
        if (index < count) {
            filler.accept(rows.get(index), index);
        }
    }
}
