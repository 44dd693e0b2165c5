package offbox.viewer.shell;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import offbox.profile.IntervalKind;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.functions.FunctionsPane;
import offbox.viewer.heatmap.HeatMapPane;
import offbox.viewer.intervals.IntervalsPane;
import offbox.viewer.overview.OverviewPane;
import offbox.viewer.settings.Settings;
import offbox.viewer.source.SourcePane;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.symbols.SymbolsPane;
import offbox.viewer.tree.TreePane;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Dock;
import offbox.viewer.widgets.PaneToolbar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The chosen pane under its tabs, and perhaps a second one below it. No pane is made before it is shown. */
final class PaneArea extends StackPane {
    private static final String FIRST = "layout.first-pane";
    private static final String SECOND = "layout.second-pane";
    private static final String SECOND_SHOWN = "layout.second-pane-shown";
    /** In a lower window two panes would both be cramped. */
    private static final double HEIGHT_FOR_TWO = 820;

    private final RecordingState state;
    private final Settings settings;
    private final Map<PaneId, RecordingPane> panes = new EnumMap<>(PaneId.class);
    private final BooleanProperty secondShown = new SimpleBooleanProperty();
    private final Slot upper;
    private final Dock dock;
    private @Nullable Slot lower;
    private PaneId first;
    private PaneId second;
    private Runnable onArranged = () -> {};

    /** With {@code wanted} null, it opens as it was left. {@code extra} stands at the end of the tabs. */
    PaneArea(RecordingState state, Settings settings, @Nullable PaneId wanted, double windowHeight, Node extra) {
        this.state = state;
        this.settings = settings;
        first = wanted != null ? wanted : settings.choice(FIRST, PaneId.FLAME);
        if (wanted == null
                && first == PaneId.SYSCALLS
                && state.profile().syscalls().size() == 0) {
            first = PaneId.FLAME;
        }
        second = settings.choice(SECOND, PaneId.TREE);
        if (second == first) {
            second = first == PaneId.FLAME ? PaneId.TREE : PaneId.FLAME;
        }
        secondShown.set(settings.flag(SECOND_SHOWN, windowHeight >= HEIGHT_FOR_TWO)
                && (wanted == null || wanted == PaneId.FLAME));
        ToggleButton split = Buttons.toggle(Feather.COLUMNS, "Second pane", secondShown);
        split.getGraphic().setRotate(90);
        upper = new Slot(pane -> arrange(pane, pane == second ? first : second), split, extra);
        dock = RecordingView.remembered(upper, Side.BOTTOM, settings, "layout.second-pane-height", 0.42);
        getChildren().add(dock);
        secondShown.addListener((property, old, shown) -> {
            settings.set(SECOND_SHOWN, shown);
            refresh();
        });
        state.onShowRequest(pane -> show(pane).requestFocus());
        refresh();
    }

    PaneId first() {
        return first;
    }

    /** Runs now, and whenever other panes come into view. */
    void onArranged(Runnable listener) {
        onArranged = listener;
        listener.run();
    }

    /** A pane that is in sight stays where it is. */
    RecordingPane show(PaneId pane) {
        if (pane != first && !(pane == second && secondShown.get())) {
            arrange(pane, pane == second ? first : second);
        }
        return pane(pane);
    }

    void toggleSecond() {
        secondShown.set(!secondShown.get());
    }

    @Override
    public void requestFocus() {
        pane(first).requestFocus();
    }

    void close() {
        panes.values().forEach(RecordingPane::close);
    }

    private void arrange(PaneId newFirst, PaneId newSecond) {
        first = newFirst;
        second = newSecond;
        settings.set(FIRST, first);
        settings.set(SECOND, second);
        refresh();
    }

    private void refresh() {
        if (lower == null && secondShown.get()) {
            lower = new Slot(
                    pane -> arrange(pane == first ? second : first, pane),
                    Buttons.icon(Feather.X, "Close the second pane", this::toggleSecond));
        }
        upper.show(first, pane(first));
        if (lower != null && secondShown.get()) {
            lower.show(second, pane(second));
        }
        dock.dock(secondShown.get() ? lower : null);
        onArranged.run();
    }

    private RecordingPane pane(PaneId pane) {
        return panes.computeIfAbsent(pane, this::create);
    }

    private RecordingPane create(PaneId pane) {
        return switch (pane) {
            case OVERVIEW -> new OverviewPane(state);
            case FLAME -> new FlamePane(state);
            case TREE -> new TreePane(state);
            case FUNCTIONS -> new FunctionsPane(state);
            case SYSCALLS -> new IntervalsPane(state, IntervalKind.SYSCALL);
            case HEATMAP -> new HeatMapPane(state);
            case SOURCE -> new SourcePane(state);
            case SYMBOLS -> new SymbolsPane(state);
        };
    }

    /** A row of tabs and the pane below them. */
    private static final class Slot extends BorderPane {
        private final ToggleGroup group = new ToggleGroup();

        Slot(Consumer<PaneId> onChoice, Node... extras) {
            HBox tabs = new HBox();
            tabs.getStyleClass().add("pane-tabs");
            for (PaneId pane : PaneId.values()) {
                ToggleButton tab = new ToggleButton(pane.title());
                tab.getStyleClass().setAll("pane-tab");
                tab.setToggleGroup(group);
                tab.setOnAction(event -> onChoice.accept(pane));
                tabs.getChildren().add(tab);
            }
            tabs.getChildren().add(PaneToolbar.spacer());
            tabs.getChildren().addAll(extras);
            setTop(tabs);
            setMinSize(0, 0);
        }

        void show(PaneId id, RecordingPane pane) {
            group.selectToggle(group.getToggles().get(id.ordinal()));
            setCenter(pane);
        }
    }
}
