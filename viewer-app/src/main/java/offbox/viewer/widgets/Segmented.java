package offbox.viewer.widgets;

import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** A choice among a few values, all in sight, of which exactly one is chosen. */
public final class Segmented<T> extends HBox {
    private final ToggleGroup group = new ToggleGroup();
    private final ObjectProperty<T> value;

    /** The name says what is chosen here, for screen readers. */
    public Segmented(String name, ObjectProperty<T> value) {
        this.value = value;
        getStyleClass().add("segmented");
        setAccessibleText(name);
        setMinWidth(USE_PREF_SIZE);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        value.addListener((property, old, chosen) -> showValue());
    }

    public Segmented<T> option(T option, String text) {
        ToggleButton button = new ToggleButton(text);
        button.setMnemonicParsing(false);
        button.setUserData(option);
        button.setToggleGroup(group);
        button.selectedProperty().addListener((property, old, selected) -> {
            if (selected) {
                value.set(option);
            }
        });
        button.setOnAction(event -> showValue());
        getChildren().add(button);
        showValue();
        return this;
    }

    private void showValue() {
        for (Toggle toggle : group.getToggles()) {
            if (toggle.getUserData().equals(value.get())) {
                toggle.setSelected(true);
            }
        }
    }
}
