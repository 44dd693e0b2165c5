package offbox.viewer.flame;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import offbox.analysis.Analysis;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Query;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.export.Captions;
import offbox.export.FlameSvg;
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
import org.kordamp.ikonli.feather.Feather;

/** The recording as a flame graph. */
public final class FlamePane extends RecordingPane {
    private final FlameView view = new FlameView("Flame graph");
    private final ObjectProperty<Boolean> bottomUp = new SimpleObjectProperty<>(false);
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private final LatestJob treeJob = new LatestJob();
    private final LatestJob momentJob = new LatestJob();
    private final Legend legend = new Legend();
    private LitStacks lit = LitStacks.NONE;
    private Selection ownSelection = Selection.NONE;
    private int litFunction = FunctionTable.NONE;

    public FlamePane(RecordingState state) {
        super(state);
        view.setFlameStyle(new LinkedStyle(state, view) {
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
        whenChanged(this::showTree, state.analysisProperty(), bottomUp);
        whenChanged(this::followSelection, state.selectionProperty(), bottomUp);
        whenChanged(this::lightMoment, state.hoveredMomentProperty(), state.analysisProperty());
        whenChanged(this::lightFunction, state.hoveredFunctionProperty());
        whenChanged(
                () -> legend.show(state.analysis(), view.colors()),
                state.analysisProperty(),
                state.coloursProperty(),
                palette);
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
        Exports.bytes(this, "Export SVG", state.source().stem() + "-flame.svg", out -> {
            CallTree tree = inverted ? analysis.bottomUp() : analysis.topDown();
            FlameSvg svg = new FlameSvg(tree, colors)
                    .title(title, Captions.of(analysis))
                    .icicle(icicle)
                    .search(search);
            if (picture != null && picture.tree().equals(tree)) {
                svg.viewport(picture.viewport());
            }
            svg.write(out);
        });
    }

    public void exportPng() {
        Exports.png(state.source().stem() + "-flame", view);
    }

    private PaneToolbar toolbar() {
        MenuButton colours = Buttons.menu(Feather.DROPLET, "Colours");
        colours.getItems()
                .addAll(Menus.choice(
                        state.coloursProperty(), List.of(FlameColors.Scheme.values()), FlamePane::describe));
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
        };
    }

    private void showTree() {
        Analysis analysis = state.analysis();
        boolean inverted = bottomUp.get();
        treeJob.submit(() -> inverted ? analysis.bottomUp() : analysis.topDown(), tree -> {
            view.setTree(tree);
            setCenter(tree.totalCount(CallTree.ROOT) == 0 ? NothingToShow.of(state) : view);
        });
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
