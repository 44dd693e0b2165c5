package offbox.viewer.query;

import javafx.beans.value.ObservableValue;
import javafx.scene.control.ToggleButton;
import offbox.analysis.query.MyCode;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.ViewState;
import offbox.viewer.widgets.Buttons;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Turns "just my code" on and off, and remembers what the user counts as theirs. */
public final class MyCodeSwitch extends ToggleButton {
    private @Nullable MyCode shown;

    /** {@code changes} fires whenever the state's shape may have changed. */
    public MyCodeSwitch(ViewState state, ObservableValue<?> changes, Settings settings) {
        super("My code", new FontIcon(Feather.USER));
        Buttons.named(this, "Just my code: libraries, runtimes and the kernel give their cost to your own functions");
        getStyleClass().add("switch");
        setMinWidth(USE_PREF_SIZE);
        setOnAction(event -> toggle(state, settings));
        changes.addListener((property, old, value) -> follow(state.shape().myCode(), settings));
        shown = state.shape().myCode();
        setSelected(shown != null);
    }

    public static void toggle(ViewState state, Settings settings) {
        state.reshape(shape -> shape.withMyCode(shape.myCode() == null ? settings.myCode() : null));
    }

    /** Only a correction is remembered, and not what a command line or a saved view began with. */
    private void follow(@Nullable MyCode now, Settings settings) {
        if (shown != null
                && now != null
                && !(shown.mine().equals(now.mine()) && shown.notMine().equals(now.notMine()))) {
            settings.setMyCode(now);
        }
        shown = now;
        setSelected(now != null);
    }
}
