package offbox.viewer.details;

import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.text.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.RowList;

/** The frames of the selected stack or call path, each a link to its function. */
final class StackList extends VBox {
    /** Deeper stacks are shown up to here; "Copy stack" has all of them. */
    private static final int MOST_FRAMES = 60;

    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    private final RecordingState state;
    private final Label title = Labels.of("", "section-title");
    private final RowList<Row> list = new RowList<>(Row::new);
    private final Label rest = Labels.of("", "muted", "small-text");

    StackList(RecordingState state) {
        super(Spacing.XS);
        this.state = state;
        getChildren().addAll(title, list, rest);
    }

    void show(Details details, Selection selection) {
        List<Details.Line> lines = details.stack();
        title.setText(details.stackTitle());
        list.show(Math.min(MOST_FRAMES, lines.size()), (row, index) -> {
            Details.Line line = lines.get(index);
            row.show(line);
            row.name.setOnAction(event -> state.select(selection.withFunction(line.function())));
            row.pseudoClassStateChanged(CURRENT, line.function() == selection.function());
        });
        int more = lines.size() - MOST_FRAMES;
        rest.setText(more > 0 ? "and " + Units.count(more, "more frame") : "");
        Labels.show(rest, more > 0);
    }

    private static final class Row extends HBox {
        private final Hyperlink name = Buttons.link("", () -> {});
        private final Label place = Labels.of("", "muted");

        Row() {
            name.setMinWidth(110);
            place.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            getChildren().addAll(name, PaneToolbar.spacer(), place);
            getStyleClass().add("frame");
            Buttons.named(this, "");
        }

        void show(Details.Line line) {
            String mark = line.inferred() ? "inferred" : line.inlined() ? "inlined" : "";
            String note = mark + (mark.isEmpty() || line.place().isEmpty() ? "" : " · ") + line.place();
            name.setText(line.name());
            place.setText(note);
            place.setMinWidth(line.place().isEmpty() ? USE_PREF_SIZE : USE_COMPUTED_SIZE);
            setAccessibleText(line.name() + "  " + note);
        }
    }
}
