package offbox.viewer.intervals;

import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import offbox.profile.IntervalKind;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Labels;

/** What the colours and marks of the duration chart mean. Entries that do not fit are left out whole. */
final class IntervalLegend extends HBox {
    private final IntervalKind kind;
    private List<Object> shown = List.of();

    IntervalLegend(IntervalKind kind) {
        super(Spacing.M);
        this.kind = kind;
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(0);
        setPrefWidth(0);
    }

    void show(Lanes lanes, Palette palette) {
        // Each zoom brings a new picture, but mostly of the same names.
        if (shown.equals(List.of(lanes, palette))) {
            return;
        }
        shown = List.of(lanes, palette);
        Text cross = new Text("×");
        cross.setFont(Font.font(Fonts.STRONG.getFamily(), 16));
        cross.setFill(palette.danger());
        getChildren().setAll(kind.canFail() ? List.of(entry("failed", cross)) : List.of());
        List<String> names = lanes.names();
        for (int lane = 0; lane < names.size(); lane++) {
            boolean shared = lanes.rank(lane) >= IntervalData.OWN_COLOURS && lane < names.size() - 1;
            getChildren()
                    .add(entry(
                            shared ? names.size() - lane + " others" : names.get(lane),
                            swatch(palette, lanes.rank(lane))));
            if (shared) {
                break;
            }
        }
    }

    static Circle swatch(Palette palette, int rank) {
        return new Circle(Spacing.XS, IntervalData.colour(palette, rank));
    }

    private static Label entry(String text, Node mark) {
        Label label = Labels.whole(text, "muted", "small-text");
        label.setGraphic(mark);
        return label;
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        for (Node entry : getChildren()) {
            entry.setVisible(entry.getBoundsInParent().getMaxX() <= getWidth());
        }
    }
}
