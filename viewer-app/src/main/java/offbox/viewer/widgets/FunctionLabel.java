package offbox.viewer.widgets;

import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Theme;
import org.jspecify.annotations.Nullable;

/** A function's name, with its colour in the flame graph and a mark if it is inlined. */
public final class FunctionLabel extends HBox {
    private static final PseudoClass MATCHED = PseudoClass.getPseudoClass("matched");

    private final Rectangle swatch = new Rectangle(9, 9);
    private final Label name = Labels.of("", "name");
    private final Label note = Labels.whole("", "badge");

    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private Runnable filler = () -> {};

    public FunctionLabel() {
        palette.addListener((property, old, changed) -> filler.run());
        getStyleClass().add("function-label");
        swatch.getStyleClass().add("swatch");
        getChildren().addAll(swatch, name, note);
        setFillHeight(false);
        setMinWidth(0);
    }

    public Palette palette() {
        return palette.getValue();
    }

    /** Runs {@code filler} now, and again when the palette changes, as it does when a new cell joins a dark scene. */
    void fillWith(Runnable filler) {
        this.filler = filler;
        filler.run();
    }

    /**
     * Shows another function.
     *
     * @param colour null for no swatch
     * @param badge "inlined", say, or "" for none
     * @param matched the search finds it
     */
    public void show(String text, @Nullable Color colour, String badge, boolean matched) {
        name.setText(text);
        name.pseudoClassStateChanged(MATCHED, matched);
        swatch.setFill(colour);
        Labels.show(swatch, colour != null);
        note.setText(badge);
        Labels.show(note, !badge.isEmpty());
    }
}
