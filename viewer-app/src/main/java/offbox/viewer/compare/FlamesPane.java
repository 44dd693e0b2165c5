package offbox.viewer.compare;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.Side;
import offbox.viewer.flame.Breadcrumbs;
import offbox.viewer.flame.FlameView;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.kordamp.ikonli.feather.Feather;

/** Two flame graphs on one scale that move together, or one differential graph with the widths of either side. */
final class FlamesPane extends BorderPane {
    private final ComparisonState state;
    private final BooleanProperty differential = new SimpleBooleanProperty();
    private final BooleanProperty byFunction = new SimpleBooleanProperty();
    private final ObjectProperty<Side> widths = new SimpleObjectProperty<>(Side.AFTER);
    private final ChangeFlame before;
    private final ChangeFlame after;
    private final ChangeFlame single;
    private final EqualHalves pair;
    private final HBox widthChoice;
    private final HBox crumbs = new HBox();
    private final ChangeLegend legend = new ChangeLegend();
    private final Node pairCrumbs;
    private final Node singleCrumbs;

    FlamesPane(ComparisonState state) {
        this.state = state;
        before = new ChangeFlame(new FlameView("Flame graph before"), state, byFunction);
        after = new ChangeFlame(new FlameView("Flame graph after"), state, byFunction);
        single = new ChangeFlame(new FlameView("Differential flame graph"), state, byFunction);
        after.view.link(before.view);
        single.view.zoomProperty().bindBidirectional(after.view.zoomProperty());
        single.view.icicleProperty().bindBidirectional(after.view.icicleProperty());
        single.view.foldTrunkProperty().bindBidirectional(after.view.foldTrunkProperty());
        pair = new EqualHalves(before.view, after.view);
        pairCrumbs = new Breadcrumbs(after.view);
        singleCrumbs = new Breadcrumbs(single.view);
        widthChoice = new HBox(
                Spacing.S,
                Labels.whole("Widths", "muted", "small-text"),
                new Segmented<>("Widths from", widths)
                        .option(Side.BEFORE, "Before")
                        .option(Side.AFTER, "After"));
        widthChoice.setAlignment(Pos.CENTER_LEFT);
        setMinSize(0, 0);
        setTop(toolbar());
        differential.addListener((property, old, chosen) -> arrange());
        widths.addListener((property, old, side) -> arrange());
        state.onComparison(this::show);
        arrange();
    }

    void setDifferential(boolean chosen) {
        differential.set(chosen);
    }

    /** The side whose widths an exported graph has. */
    Side widths() {
        return widths.get();
    }

    boolean icicle() {
        return single.view.icicleProperty().get();
    }

    Node legend() {
        return legend;
    }

    private PaneToolbar toolbar() {
        legend.visibleProperty().bind(byFunction.not());
        HBox actions = new HBox(
                2,
                Buttons.toggle(Feather.SCISSORS, "Fold start-up frames", after.view.foldTrunkProperty()),
                Buttons.toggle(Feather.CHEVRONS_DOWN, "Icicle: root at the top", after.view.icicleProperty()),
                Buttons.toggle(Feather.DROPLET, "Colour by function, not by change", byFunction));
        HBox.setHgrow(crumbs, Priority.ALWAYS);
        PaneToolbar toolbar = new PaneToolbar(widthChoice, crumbs, legend, actions);
        toolbar.getStyleClass().add("seamless");
        return toolbar;
    }

    private void arrange() {
        setCenter(differential.get() ? single.view : pair);
        crumbs.getChildren().setAll(differential.get() ? singleCrumbs : pairCrumbs);
        Labels.show(widthChoice, differential.get());
        Comparison comparison = state.comparison();
        if (comparison != null) {
            show(comparison);
        }
    }

    private void show(Comparison comparison) {
        if (differential.get()) {
            single.show(comparison, widths.get());
        } else {
            before.show(comparison, Side.BEFORE);
            after.show(comparison, Side.AFTER);
        }
    }
}
