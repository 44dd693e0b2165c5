package offbox.viewer.table;

import javafx.scene.control.SkinBase;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableRow;
import javafx.scene.control.skin.TableRowSkin;
import javafx.scene.control.skin.VirtualFlow;
import offbox.viewer.jobs.Instalments;

/**
 * The rows in sight of a table. JavaFX's own flow makes the cells of all rows in one go, and styles every cell again
 * whenever a row is filled; either holds the UI thread up for several frames.
 */
final class RowFlow<R> extends VirtualFlow<TableRow<R>> {
    RowFlow() {
        // The frame that makes this also makes the table's header, and often the rest of its pane.
        Instalments.postpone();
    }

    @Override
    protected void setCellIndex(TableRow<R> row, int index) {
        row.updateIndex(index);
        if (row.getSkin() == null) {
            row.setSkin(new Blank<>(row));
            Instalments.run(() -> {
                row.setSkin(new TableRowSkin<>(row));
                row.applyCss();
                resizeCell(row);
                row.layout();
            });
        }
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        // Styling any node first styles what has changed around it, and only that: here, the rows that were filled.
        getHbar().applyCss();
    }

    /** A row without its cells. It is as wide as they will be, so that no scroll bar comes late and moves the rows. */
    private static final class Blank<R> extends SkinBase<TableRow<R>> {
        Blank(TableRow<R> row) {
            super(row);
        }

        @Override
        protected double computePrefWidth(double height, double top, double right, double bottom, double left) {
            return getSkinnable().getTableView().getVisibleLeafColumns().stream()
                    .mapToDouble(TableColumnBase::getWidth)
                    .sum();
        }
    }
}
