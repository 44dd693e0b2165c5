package offbox.viewer.compare;

import static javafx.geometry.Side.BOTTOM;
import static javafx.geometry.Side.RIGHT;
import static javafx.geometry.Side.TOP;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import offbox.analysis.diff.CommonMeasures;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.Side;
import offbox.export.diff.DiffSvg;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Dock;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import org.kordamp.ikonli.feather.Feather;

/** The toolbar, the two timelines, the chosen view, and below it the findings with the table and the chart. */
final class ComparisonView extends BorderPane {
    private final ComparisonState state;
    private final ObjectProperty<CompareView> view;
    private final Map<RecordingState, SidePanel> panels;
    private final Map<CompareView, Node> madeOnDemand = new EnumMap<>(CompareView.class);
    private final EqualHalves sides;
    private final FlamesPane flames;
    private final FunctionChanges functions;
    private final CompareToolbar toolbar;
    private final BorderPane middle = new BorderPane();
    private final BorderPane findings = new BorderPane();
    private final Dock lower = new Dock(middle, BOTTOM, 0.42);

    ComparisonView(ComparisonState state, ObjectProperty<CompareView> view) {
        this.state = state;
        this.view = view;
        SidePanel before = new SidePanel(state.side(Side.BEFORE), state.name(Side.BEFORE));
        SidePanel after = new SidePanel(state.side(Side.AFTER), state.name(Side.AFTER));
        panels = Map.of(state.side(Side.BEFORE), before, state.side(Side.AFTER), after);
        sides = new EqualHalves(before, after);
        flames = new FlamesPane(state);
        functions = new FunctionChanges(state);
        Dock tableAndChart = new Dock(functions, RIGHT, 0.36);
        tableAndChart.dock(new ChangeBars(state));
        findings.setCenter(tableAndChart);
        findings.setTop(new FindingsBar(state));
        findings.setMinSize(0, 0);
        middle.setMinSize(0, 0);
        Dock all = new Dock(lower, TOP, 0.19);
        all.dock(sides);
        MenuItem graphs = Buttons.item("Export view as SVG…", () -> Exports.svg(state.stem(), flames.getCenter()));
        graphs.disableProperty().bind(flames.sceneProperty().isNull());
        toolbar = new CompareToolbar(
                state,
                view,
                Buttons.item("Export differential SVG…", this::exportSvg),
                graphs,
                Buttons.item("Export view as PNG…", this::exportPng),
                Buttons.item("Export table as CSV…", functions::exportCsv));
        setCenter(all);
        setTop(toolbar);
        setMinSize(0, 0);
        view.addListener((property, old, chosen) -> arrange());
        state.problemProperty().addListener((property, old, problem) -> arrange());
        state.sidesProperty().addListener((property, old, swapped) -> sides.set(panel(Side.BEFORE), panel(Side.AFTER)));
        state.comparisonProperty().addListener((property, old, comparison) -> labelSides());
        labelSides();
        arrange();
    }

    void focusSearch() {
        toolbar.focusSearch();
    }

    void close() {
        panels.values().forEach(SidePanel::close);
    }

    private SidePanel panel(Side side) {
        return Objects.requireNonNull(panels.get(state.side(side)));
    }

    private void labelSides() {
        for (Side side : Side.values()) {
            panel(side).show(side, state.comparison());
        }
    }

    private void arrange() {
        CompareView chosen = view.get();
        String problem = state.problemProperty().get();
        lower.dock(null);
        if (!problem.isEmpty() && chosen != CompareView.SYMBOLS) {
            middle.setCenter(cannotCompare(problem));
            return;
        }
        flames.setDifferential(chosen == CompareView.DIFFERENTIAL);
        middle.setCenter(
                switch (chosen) {
                    case SIDE_BY_SIDE, DIFFERENTIAL -> flames;
                    case FUNCTIONS -> findings;
                    case CALL_TREE -> madeOnDemand.computeIfAbsent(chosen, key -> new TreeChanges(state));
                    case LATENCIES -> madeOnDemand.computeIfAbsent(chosen, key -> new LatenciesPane(state));
                    case SYMBOLS -> madeOnDemand.computeIfAbsent(chosen, key -> new SourcesPane(state));
                });
        lower.dock(chosen == CompareView.FUNCTIONS || chosen == CompareView.SYMBOLS ? null : findings);
    }

    private Node cannotCompare(String problem) {
        EmptyState empty = new EmptyState(Feather.SLASH, "These cannot be compared", problem);
        List<CommonMeasures.Pair> costs = state.costs();
        return costs.isEmpty()
                ? empty
                : empty.action("Compare " + costs.get(0).label(), () -> state.chooseCost(costs.get(0)));
    }

    private void exportSvg() {
        Comparison comparison = state.comparison();
        if (comparison != null) {
            String title = state.name(Side.AFTER) + " against " + state.name(Side.BEFORE);
            Side widths = flames.widths();
            boolean icicle = flames.icicle();
            boolean dark = Theme.paletteOf(this).getValue().dark();
            Exports.bytes(
                    this,
                    "Export differential SVG",
                    state.stem() + ".svg",
                    out -> DiffSvg.of(comparison, title, widths, false, dark)
                            .icicle(icicle)
                            .write(out));
        }
    }

    private void exportPng() {
        Exports.png(state.stem(), flames.getScene() != null ? flames.getCenter() : middle);
    }
}
