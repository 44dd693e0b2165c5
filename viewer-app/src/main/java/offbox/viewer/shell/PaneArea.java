package offbox.viewer.shell;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import offbox.analysis.query.Measure;
import offbox.profile.IntervalKind;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.flamechart.FlameChartPane;
import offbox.viewer.functions.FunctionsPane;
import offbox.viewer.heatmap.HeatMapPane;
import offbox.viewer.intervals.IntervalsPane;
import offbox.viewer.intervals.SlowSpanButtons;
import offbox.viewer.overview.OverviewPane;
import offbox.viewer.settings.Settings;
import offbox.viewer.source.SourcePane;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Workbench;
import offbox.viewer.symbols.SymbolsPane;
import offbox.viewer.tree.TreePane;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Dock;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The chosen pane under its tabs, and perhaps a second one below it, which may show another cost. No pane is made
 * before it is shown.
 */
final class PaneArea extends StackPane {
    private static final String FIRST = "layout.first-pane";
    private static final String SECOND = "layout.second-pane";
    private static final String SECOND_SHOWN = "layout.second-pane-shown";

    /** In a lower window two panes would both be cramped. */
    private static final double HEIGHT_FOR_TWO = 820;

    private final RecordingState state;
    private final Workbench workbench;
    private final Settings settings;
    private final Map<PaneId, RecordingPane> panes = new EnumMap<>(PaneId.class);
    private final Map<PaneId, RecordingPane> panesOfSecondCost = new EnumMap<>(PaneId.class);
    private final BooleanProperty secondShown = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable Measure> secondCost = new SimpleObjectProperty<>();
    private final Slot upper;
    private final Dock dock;
    private @Nullable Slot lower;
    private @Nullable RecordingState ofSecondCost;
    private Set<PaneId> filled;
    private PaneId first;
    private PaneId second;

    /** With {@code wanted} null, it opens as it was left. {@code extra} stands at the end of the tabs. */
    PaneArea(RecordingState state, Workbench workbench, @Nullable PaneId wanted, double windowHeight, Node extra) {
        this.state = state;
        this.workbench = workbench;
        settings = workbench.settings();
        filled = filledPanes();
        first = wanted != null ? wanted : remembered(FIRST, PaneId.FLAME);
        second = remembered(SECOND, PaneId.TREE);
        partPanes();
        secondShown.set(settings.flag(SECOND_SHOWN, windowHeight >= HEIGHT_FOR_TWO)
                && (wanted == null || wanted == PaneId.FLAME));

        ToggleButton split = Buttons.toggle(Feather.COLUMNS, "Second pane", secondShown);
        split.getGraphic().setRotate(90);
        upper = new Slot(new PaneTabs(this::chooseFirst, split, extra));
        dock = RecordingView.remembered(upper, Side.BOTTOM, settings, "layout.second-pane-height", 0.42);
        getChildren().add(dock);
        secondShown.addListener((property, old, shown) -> {
            settings.set(SECOND_SHOWN, shown);
            refresh();
        });
        secondCost.addListener((property, old, cost) -> {
            partPanes();
            refresh();
        });
        state.analyzerProperty().addListener((property, old, analyzer) -> {
            filled = filledPanes();
            refresh();
        });
        state.onShowRequest(pane -> show(pane).requestFocus());
        refresh();
    }

    PaneId first() {
        return first;
    }

    /** A pane that is in sight stays where it is. */
    RecordingPane show(PaneId pane) {
        if (pane != first && !(pane == second && secondShown.get() && secondCost.get() == null)) {
            chooseFirst(pane);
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
        panesOfSecondCost.values().forEach(RecordingPane::close);
    }

    private Set<PaneId> filledPanes() {
        return Arrays.stream(PaneId.values())
                .filter(pane -> pane.isFilledBy(state.profile()))
                .collect(Collectors.toSet());
    }

    private PaneId remembered(String key, PaneId otherwise) {
        PaneId pane = settings.choice(key, otherwise);
        return filled.contains(pane) ? pane : otherwise;
    }

    /** Only under two costs can both show the same pane. */
    private void partPanes() {
        if (second == first && secondCost.get() == null) {
            second = first == PaneId.FLAME ? PaneId.TREE : PaneId.FLAME;
        }
    }

    private void chooseFirst(PaneId pane) {
        arrange(pane, pane == second && secondCost.get() == null ? first : second);
    }

    private void chooseSecond(PaneId pane) {
        arrange(pane == first && secondCost.get() == null ? second : first, pane);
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
            lower = new Slot(new PaneTabs(
                    this::chooseSecond,
                    new SecondCostMenu(state, secondCost),
                    Buttons.icon(Feather.X, "Close the second pane", this::toggleSecond)));
        }
        upper.show(first, pane(first), filled);
        if (lower != null && secondShown.get()) {
            lower.show(
                    second,
                    secondCost.get() == null
                            ? pane(second)
                            : panesOfSecondCost.computeIfAbsent(second, pane -> create(pane, ofSecondCost())),
                    filled);
        }
        dock.dock(secondShown.get() ? lower : null);
    }

    private RecordingState ofSecondCost() {
        if (ofSecondCost == null) {
            ofSecondCost = state.underCost(secondCost);
        }
        return ofSecondCost;
    }

    private RecordingPane pane(PaneId id) {
        return panes.computeIfAbsent(id, pane -> create(pane, state));
    }

    private RecordingPane create(PaneId pane, RecordingState state) {
        return switch (pane) {
            case OVERVIEW -> new OverviewPane(state);
            case FLAME -> new FlamePane(state);
            case CHART -> new FlameChartPane(state);
            case TREE -> new TreePane(state);
            case FUNCTIONS -> new FunctionsPane(state);
            case SPANS -> new IntervalsPane(state, IntervalKind.SPAN, new SlowSpanButtons(state, workbench));
            case WAITS -> new IntervalsPane(state, IntervalKind.WAIT);
            case SYSCALLS -> new IntervalsPane(state, IntervalKind.SYSCALL);
            case HEATMAP -> new HeatMapPane(state);
            case SOURCE -> new SourcePane(state);
            case SYMBOLS -> new SymbolsPane(state);
        };
    }

    /** A row of tabs and the pane below them. */
    private static final class Slot extends BorderPane {
        private final PaneTabs tabs;

        Slot(PaneTabs tabs) {
            this.tabs = tabs;
            setTop(tabs);
            setMinSize(0, 0);
        }

        void show(PaneId id, RecordingPane pane, Set<PaneId> filled) {
            tabs.show(id, filled);
            setCenter(pane);
        }
    }
}
