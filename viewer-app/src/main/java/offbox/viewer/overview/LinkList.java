package offbox.viewer.overview;

import java.util.function.ObjIntConsumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.text.Units;
import offbox.viewer.widgets.FunctionLabel;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.RowList;
import offbox.viewer.widgets.ShareBar;

/** A titled panel of a few rows, each a button that leads somewhere. */
final class LinkList extends VBox {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final Label unit = Labels.of("", "muted", "small-text");
    private final Label empty = Labels.wrapping("", "muted", "empty");
    private final RowList<Row> rows = new RowList<>(Row::new);

    /** A name, an amount and perhaps its share. */
    static final class Row extends Button {
        final FunctionLabel name = new FunctionLabel();
        private final Label amount = Labels.whole("", "muted");
        private final ShareBar bar = new ShareBar();

        private Row() {
            HBox content = new HBox(name, amount, bar);
            HBox.setHgrow(name, Priority.ALWAYS);
            content.getStyleClass().add("content");
            content.setFillHeight(false);
            content.prefWidthProperty().bind(widthProperty().subtract(16));
            bar.setMinWidth(64);
            bar.setPrefWidth(64);
            setGraphic(content);
            setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
            getStyleClass().addAll("quiet", "link-row");
            setMinWidth(0);
            setPrefWidth(0);
            setMaxWidth(Double.MAX_VALUE);
        }

        /** The caller fills {@link #name}. */
        Row show(String spokenName, String value, Runnable action) {
            amount.setText(value);
            setAccessibleText(spokenName + ", " + value);
            setOnAction(event -> action.run());
            Labels.show(bar, false);
            return this;
        }

        /** The bar is full at {@code longest}, so that small shares can be compared. */
        Row share(long part, long whole, long longest) {
            bar.show(Units.share(part, longest), Units.percent(part, whole));
            Labels.show(bar, true);
            return this;
        }

        void setChosen(boolean chosen) {
            pseudoClassStateChanged(CHOSEN, chosen);
        }
    }

    LinkList(String title) {
        HBox heading = new HBox(Labels.whole(title, "strong"), PaneToolbar.spacer(), unit);
        heading.getStyleClass().add("list-heading");
        getChildren().addAll(heading, empty, rows);
        getStyleClass().addAll("panel", "link-list");
        setMinWidth(0);
    }

    /**
     * Shows this many rows, which {@code filler} gets with their indexes.
     *
     * @param amounts what the numbers are
     * @param whyEmpty is shown if there are none
     */
    void show(int count, String amounts, String whyEmpty, ObjIntConsumer<Row> filler) {
        rows.show(count, filler);
        unit.setText(amounts);
        empty.setText(whyEmpty);
        Labels.show(empty, count == 0);
    }
}
