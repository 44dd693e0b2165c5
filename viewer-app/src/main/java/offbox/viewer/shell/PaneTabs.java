package offbox.viewer.shell;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import offbox.viewer.state.PaneId;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import org.kordamp.ikonli.feather.Feather;

/** A tab for each pane that the recording can fill. The others, and those for which there is no room, are in a menu. */
final class PaneTabs extends HBox {
    private final Map<PaneId, ToggleButton> tabs = new EnumMap<>(PaneId.class);
    private final Consumer<PaneId> onChoice;
    private final MenuButton more = Buttons.menu(Feather.MORE_HORIZONTAL, "More panes", new MenuItem());
    private final HBox extras;
    private Set<PaneId> filled = Set.of();
    private PaneId chosen = PaneId.FLAME;

    /** {@code extras} stand at the right end. */
    PaneTabs(Consumer<PaneId> onChoice, Node... extras) {
        this.onChoice = onChoice;
        this.extras = new HBox(2, extras);
        this.extras.setAlignment(Pos.CENTER);
        this.extras.setMinWidth(USE_PREF_SIZE);
        getStyleClass().add("pane-tabs");
        ToggleGroup group = new ToggleGroup();
        for (PaneId pane : PaneId.values()) {
            ToggleButton tab = new ToggleButton(pane.title());
            tab.getStyleClass().setAll("pane-tab");
            tab.setMinWidth(USE_PREF_SIZE);
            tab.setToggleGroup(group);
            tab.setOnAction(event -> onChoice.accept(pane));
            tabs.put(pane, tab);
        }
        more.setOnShowing(event -> fillMenu());
        getChildren().addAll(tabs.values());
        getChildren().addAll(more, PaneToolbar.spacer(), this.extras);
        setMinWidth(0);
    }

    /** The chosen pane has a tab even if it is empty: it then says how to record what it needs. */
    void show(PaneId chosen, Set<PaneId> filled) {
        this.chosen = chosen;
        this.filled = filled;
        tab(chosen).setSelected(true);
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double room = getWidth()
                - getInsets().getLeft()
                - getInsets().getRight()
                - extras.prefWidth(-1)
                - more.prefWidth(-1)
                - 2 * getSpacing()
                - widthOf(chosen);
        for (PaneId pane : PaneId.values()) {
            room -= pane != chosen && filled.contains(pane) ? widthOf(pane) : 0;
            Labels.show(tab(pane), pane == chosen || (filled.contains(pane) && room >= 0));
        }
        more.setVisible(tabs.values().stream().anyMatch(tab -> !tab.isVisible()));
        super.layoutChildren();
    }

    private double widthOf(PaneId pane) {
        return Math.ceil(tab(pane).prefWidth(-1)) + getSpacing();
    }

    private ToggleButton tab(PaneId pane) {
        return Objects.requireNonNull(tabs.get(pane));
    }

    private void fillMenu() {
        more.getItems()
                .setAll(Arrays.stream(PaneId.values())
                        .filter(pane -> !tab(pane).isVisible())
                        .sorted(Comparator.comparing(pane -> !filled.contains(pane)))
                        .map(pane -> Buttons.item(
                                pane.title() + (filled.contains(pane) ? "" : " (not recorded)"),
                                () -> onChoice.accept(pane)))
                        .toList());
    }
}
