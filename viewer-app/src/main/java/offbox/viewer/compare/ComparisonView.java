package offbox.viewer.compare;

import static javafx.geometry.Side.BOTTOM;
import static javafx.geometry.Side.RIGHT;
import static javafx.geometry.Side.TOP;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import offbox.analysis.diff.CommonMeasures;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.Side;
import offbox.export.diff.DiffMarkdown;
import offbox.export.diff.DiffSvg;
import offbox.export.diff.DiffWebPage;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Dock;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Notices;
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
    private final FindingsBar findingsBar;
    private final BorderPane middle = new BorderPane();
    private final BorderPane findings = new BorderPane();
    private final Dock lower = new Dock(middle, BOTTOM, 0.42);
    private final Dock all = new Dock(lower, TOP, 0.19);

    /** @param open opens a run in a tab of its own */
    ComparisonView(ComparisonState state, ObjectProperty<CompareView> view, Settings settings, Consumer<Path> open) {
        this.state = state;
        this.view = view;
        SidePanel before = new SidePanel(state.compared(Side.BEFORE), open);
        SidePanel after = new SidePanel(state.compared(Side.AFTER), open);
        panels = Map.of(state.side(Side.BEFORE), before, state.side(Side.AFTER), after);
        sides = new EqualHalves(before, after);
        flames = new FlamesPane(state);
        functions = new FunctionChanges(state);
        findingsBar = new FindingsBar(state);

        Dock tableAndChart = new Dock(functions, RIGHT, 0.25);
        tableAndChart.dock(new ChangeBars(state));
        findings.setCenter(tableAndChart);
        findings.setTop(findingsBar);
        findings.setMinSize(0, 0);
        middle.setMinSize(0, 0);

        MenuItem graphs = Buttons.item("Export view as SVG…", () -> Exports.svg(state.stem(), figure()));
        graphs.disableProperty().bind(flames.sceneProperty().isNull());
        toolbar = new CompareToolbar(
                state,
                view,
                settings,
                Buttons.item("Export as web page…", this::exportWebPage),
                Buttons.item("Export differential SVG…", this::exportSvg),
                graphs,
                Buttons.item("Export view as PNG…", () -> Exports.png(state.stem(), figure())),
                Buttons.item("Export table as CSV…", functions::exportCsv),
                Buttons.item("Copy as Markdown", this::copyMarkdown));
        setCenter(all);
        setTop(toolbar);
        setMinSize(0, 0);

        view.addListener((property, old, chosen) -> arrange());
        state.problemProperty().addListener((property, old, problem) -> arrange());
        state.sidesProperty().addListener((property, old, swapped) -> sides.set(panel(Side.BEFORE), panel(Side.AFTER)));
        state.comparisonProperty().addListener((property, old, comparison) -> labelSides());
        state.progressProperty().addListener((property, old, stage) -> labelSides());
        labelSides();
        arrange();
    }

    void focusSearch() {
        toolbar.focusSearch();
    }

    void close() {
        state.close();
        panels.values().forEach(SidePanel::close);
        if (madeOnDemand.get(CompareView.SOURCE) instanceof CodeChanges code) {
            code.close();
        }
    }

    void exportWebPage() {
        Comparison comparison = state.comparison();
        if (comparison != null) {
            String before = state.name(Side.BEFORE);
            String after = state.name(Side.AFTER);
            Exports.bytes(
                    this,
                    "Export as web page",
                    state.stem() + ".html",
                    out -> DiffWebPage.write(comparison, before, after, out));
        }
    }

    private SidePanel panel(Side side) {
        return Objects.requireNonNull(panels.get(state.side(side)));
    }

    private void labelSides() {
        for (Side side : Side.values()) {
            panel(side).show(side, state.comparison(), state.progressProperty().get());
        }
    }

    private void arrange() {
        CompareView chosen = view.get();
        String problem = state.problemProperty().get();
        lower.dock(null);
        // Code needs the height more than timelines do.
        all.dock(chosen == CompareView.SOURCE ? null : sides);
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
                    case SOURCE -> madeOnDemand.computeIfAbsent(chosen, key -> new CodeChanges(state));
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

    private void copyMarkdown() {
        Comparison comparison = state.comparison();
        if (comparison != null) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            try {
                DiffMarkdown.write(
                        comparison,
                        state.name(Side.BEFORE),
                        state.name(Side.AFTER),
                        DiffMarkdown.usualRows(comparison),
                        text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            Notices.copy(this, text.toString(StandardCharsets.UTF_8));
        }
    }

    /** The view, with what a reader of its picture needs: the sides' names, the legend and the factor. */
    private Node[] figure() {
        List<Node> parts = new ArrayList<>(
                List.of(panel(Side.BEFORE).getTop(), panel(Side.AFTER).getTop()));
        parts.addAll(flames.getScene() != null ? List.of(flames.legend(), flames.getCenter()) : List.of(middle));
        if (view.get() != CompareView.FUNCTIONS && findingsBar.getScene() != null) {
            parts.add(findingsBar.summary());
        }
        return parts.toArray(Node[]::new);
    }
}
