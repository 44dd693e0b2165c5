package offbox.viewer.compare;

import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Rectangle;
import offbox.analysis.diff.ChangeColors;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Labels;

/** What red, grey and blue mean. */
final class ChangeLegend extends HBox {
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);

    ChangeLegend() {
        super(Spacing.M);
        setAlignment(Pos.CENTER_RIGHT);
        palette.addListener((property, old, changed) -> fill());
        fill();
    }

    private void fill() {
        ChangeColors colors = new ChangeColors(palette.getValue().dark());
        getChildren()
                .setAll(
                        entry("faster or gone", colors.better(1), colors.better(0.5), colors.better(0)),
                        entry("within noise", colors.same()),
                        entry("slower or new", colors.worse(0), colors.worse(0.5), colors.worse(1)));
    }

    private static Label entry(String text, int... shades) {
        HBox swatches = new HBox();
        swatches.setAlignment(Pos.CENTER);
        for (int shade : shades) {
            swatches.getChildren().add(new Rectangle(10, 10, Palette.rgb(shade)));
        }
        Label entry = Labels.whole(text, "muted", "small-text");
        entry.setGraphic(swatches);
        entry.setGraphicTextGap(6);
        return entry;
    }
}
