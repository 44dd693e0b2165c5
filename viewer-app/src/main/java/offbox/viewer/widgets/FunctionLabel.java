package offbox.viewer.widgets;

import java.util.function.Function;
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
    private Function<Palette, @Nullable Color> colour = any -> null;

    public FunctionLabel() {
        palette.addListener((property, old, changed) -> swatch.setFill(colour.apply(changed)));
        getStyleClass().add("function-label");
        swatch.getStyleClass().add("swatch");
        getChildren().addAll(swatch, name, note);
        setFillHeight(false);
        setMinWidth(0);
    }

    /**
     * Shows another function.
     *
     * @param colour null for no swatch
     * @param badge "inlined", say, or "" for none
     * @param matched the search finds it
     */
    public void show(String text, @Nullable Color colour, String badge, boolean matched) {
        showThemed(text, any -> colour, badge, matched);
    }

    /** The same, with a colour that follows the theme, which a new cell learns only when it joins a scene. */
    public void showThemed(String text, Function<Palette, @Nullable Color> colour, String badge, boolean matched) {
        this.colour = colour;
        name.setText(text);
        name.pseudoClassStateChanged(MATCHED, matched);
        swatch.setFill(colour.apply(palette.getValue()));
        Labels.show(swatch, swatch.getFill() != null);
        note.setText(badge);
        Labels.show(note, !badge.isEmpty());
    }
}
