package offbox.viewer.flame;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Ratio;
import offbox.analysis.counters.RatioColors;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Query;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.export.Captions;
import offbox.export.FlameSvg;
import offbox.export.report.RatioFlameStyle;
import offbox.viewer.counters.RatioChoice;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Menus;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The recording as a flame graph. */
public final class FlamePane extends RecordingPane {
    private final FlameView view = new FlameView("Flame graph");
    private final ObjectProperty<Boolean> bottomUp = new SimpleObjectProperty<>(false);
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private final LatestJob treeJob = new LatestJob();
    private final LatestJob momentJob = new LatestJob();
    private final Legend legend = new Legend();
    private final RatioChoice ratioChoice = new RatioChoice();
    /** Of the tree on screen, while a ratio colours it. */
    private @Nullable RatioColors ratios;

    private LitStacks lit = LitStacks.NONE;
    private Selection ownSelection = Selection.NONE;
    private int litFunction = FunctionTable.NONE;

    public FlamePane(RecordingState state) {
        super(state);
        view.setFlameStyle(new RatioStyle(state, view, () -> ratios) {
            @Override
            public boolean lit(CallTree tree, int node) {
                return isCurrent(tree)
                        && (lit.contains(tree, node)
                                || (litFunction != FunctionTable.NONE && tree.function(node) == litFunction));
            }
        });
        view.setOnSelect(this::select);
        Menus.onRequest(view, () -> FunctionMenu.items(state, view));
        bottomUp.addListener((property, old, inverted) -> view.resetZoom());
        setTop(toolbar());
        setCenter(view);
        whenChanged(this::showTree, state.analysisProperty(), bottomUp, ratioChoice.nameProperty());
        whenChanged(this::followSelection, state.selectionProperty(), bottomUp);
        whenChanged(this::lightMoment, state.hoveredMomentProperty(), state.analysisProperty());
        whenChanged(this::lightFunction, state.hoveredFunctionProperty());
        whenChanged(this::showLegend, state.analysisProperty(), state.coloursProperty(), palette);
    }

    public FlameView view() {
        return view;
    }

    @Override
    public void requestFocus() {
        view.requestFocus();
    }

    /** Writes what is shown: the same zoom, direction, colours and search. */
    public void exportSvg() {
        FlamePicture picture = view.pictureProperty().get();
        Analysis analysis = state.analysis();
        boolean inverted = bottomUp.get();
        boolean icicle = view.icicleProperty().get();
        FlameColors colors = view.colors();
        FunctionSearch search = state.searchProperty().get();
        String title = state.source().name();
        Ratio ratio = ratioChoice.ratioFor(analysis);
        Exports.bytes(this, "Export SVG", state.source().stem() + "-flame.svg", out -> {
            CallTree tree = inverted ? analysis.bottomUp() : analysis.topDown();
            FlameSvg svg = new FlameSvg(tree, colors)
                    .title(title, Captions.of(analysis))
                    .icicle(icicle)
                    .search(search);
            if (picture != null && picture.tree().equals(tree)) {
                svg.viewport(picture.viewport());
            }
            if (ratio != null) {
                svg.restyle(plain -> new RatioFlameStyle(new RatioColors(analysis, tree, ratio), colors, plain));
            }
            svg.write(out);
        });
    }

    public void exportPng() {
        Exports.png(state.source().stem() + "-flame", view);
    }

    private PaneToolbar toolbar() {
        MenuButton colours = Buttons.menu(Feather.DROPLET, "Colours");
        whenChanged(
                () -> colours.getItems()
                        .setAll(ratioChoice.items(state.analysis(), state.coloursProperty(), FlamePane::describe)),
                state.analysisProperty(),
                state.coloursProperty(),
                ratioChoice.nameProperty());
        HBox actions = new HBox(
                Buttons.toggle(Feather.SCISSORS, "Fold start-up frames", view.foldTrunkProperty()),
                Buttons.toggle(Feather.CHEVRONS_DOWN, "Icicle: root at the top", view.icicleProperty()),
                colours,
                Buttons.menu(
                        Feather.DOWNLOAD,
                        "Export the graph",
                        Buttons.item("Export SVG…", this::exportSvg),
                        Buttons.item("Export PNG…", this::exportPng)));
        actions.setSpacing(2);
        return new PaneToolbar(
                new Segmented<>("Direction", bottomUp).option(false, "Top-down").option(true, "Bottom-up"),
                new Breadcrumbs(view),
                legend,
                actions);
    }

    private static String describe(FlameColors.Scheme scheme) {
        return switch (scheme) {
            case FUNCTION -> "Colour by function";
            case BINARY -> "Colour by binary";
            case KERNEL_USER -> "Colour by kernel or user";
            case KIND -> "Colour by kind of code";
        };
    }

    private void showTree() {
        record Shown(FlamePicture picture, @Nullable RatioColors ratios) {}
        FlamePicture.Framing framing = view.framing();
        Analysis analysis = state.analysis();
        boolean inverted = bottomUp.get();
        Ratio ratio = ratioChoice.ratioFor(analysis);
        treeJob.submit(
                () -> {
                    CallTree tree = inverted ? analysis.bottomUp() : analysis.topDown();
                    return new Shown(
                            FlamePicture.of(new FlamePicture.Side(tree, 1), null, framing),
                            ratio == null ? null : new RatioColors(analysis, tree, ratio));
                },
                shown -> {
                    boolean byRatio = ratios != null || shown.ratios() != null;
                    ratios = shown.ratios();
                    view.setTree(shown.picture(), framing);
                    if (byRatio) {
                        view.repaint();
                        showLegend();
                    }
                    setCenter(shown.picture().tree().totalCount(CallTree.ROOT) == 0 ? NothingToShow.of(state) : view);
                });
    }

    private void showLegend() {
        if (ratios == null) {
            legend.show(state.analysis(), view.colors());
        } else {
            legend.show(ratios, view.colors());
        }
    }

    private void select(CallTree tree, int node) {
        state.select(tree, node);
        ownSelection = state.selection();
    }

    private void followSelection() {
        Selection selection = state.selection();
        if (selection.equals(ownSelection) && !selection.equals(Selection.NONE)) {
            return;
        }
        ownSelection = Selection.NONE;
        view.selectedProperty().set(selection.path().isEmpty() || bottomUp.get() ? null : selection.path());
        if (selection.hasFunction()) {
            view.revealSelection();
        }
    }

    private void lightMoment() {
        Query moment = state.hoveredMomentProperty().get();
        Analysis analysis = state.analysis();
        if (moment == null) {
            momentJob.cancel();
            light(LitStacks.NONE);
        } else {
            momentJob.submit(() -> LitStacks.of(analysis, moment), this::light);
        }
    }

    private void light(LitStacks stacks) {
        lit = stacks;
        view.repaint();
    }

    /** A hover in the graph itself shows as an outline, which costs no painting. */
    private void lightFunction() {
        int function = view.hoveredProperty().get() != null
                ? FunctionTable.NONE
                : state.hoveredFunctionProperty().get();
        if (function != litFunction) {
            litFunction = function;
            view.repaint();
        }
    }
}
