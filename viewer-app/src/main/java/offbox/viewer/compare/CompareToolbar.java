package offbox.viewer.compare;

import java.util.List;
import java.util.Locale;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.stats.Normalization;
import offbox.text.Units;
import offbox.viewer.query.FilterChips;
import offbox.viewer.query.MyCodeSwitch;
import offbox.viewer.query.SearchField;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Menus;
import offbox.viewer.widgets.Segmented;
import org.kordamp.ikonli.feather.Feather;

/** The controls that act on both sides of a comparison. */
final class CompareToolbar extends HBox {
    private static final double NARROW = 1400;

    private final ComparisonState state;
    private final SearchField search;
    private final MenuButton cost = new MenuButton("Cost");
    private final MenuButton normalization = new MenuButton();
    private final FlowPane chips = new FlowPane(Spacing.XS, Spacing.XS);

    CompareToolbar(ComparisonState state, ObjectProperty<CompareView> view, Settings settings, MenuItem... exports) {
        this.state = state;
        Segmented<CompareView> views = new Segmented<>("View", view);
        for (CompareView option : CompareView.values()) {
            if (option == view.get() || canFill(option)) {
                views.option(option, option.title);
            }
        }
        search = new SearchField(state.searchProperty());
        search.setOnEnter(this::pickNextMatch);
        cost.setMnemonicParsing(false);
        cost.setMaxWidth(180);
        cost.setMinWidth(96);
        Buttons.named(cost, "Cost");
        Buttons.named(normalization, "What is taken out before changes are judged");
        normalization.setMinWidth(USE_PREF_SIZE);
        normalization.textProperty().bind(state.normalizationProperty().map(CompareToolbar::name));
        normalization
                .getItems()
                .addAll(Menus.choice(
                        state.normalizationProperty(), List.of(Normalization.values()), CompareToolbar::describe));
        chips.setAlignment(Pos.CENTER_LEFT);
        chips.setPrefWrapLength(0);
        HBox.setHgrow(chips, Priority.ALWAYS);
        chips.setMinWidth(0);
        Button swap = Buttons.named(Buttons.quiet("Swap", Feather.REPEAT, state::swap), "Swap the sides");
        swap.contentDisplayProperty()
                .bind(widthProperty()
                        .map(width ->
                                width.doubleValue() < NARROW ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.LEFT));
        getChildren()
                .addAll(
                        views,
                        cost,
                        normalization,
                        new MyCodeSwitch(state, state.shapeProperty(), settings),
                        search,
                        chips,
                        swap,
                        Buttons.menu(Feather.DOWNLOAD, "Export", exports));
        getStyleClass().add("query-bar");
        setFillHeight(false);
        setMinWidth(0);
        state.shapeProperty().addListener((property, old, shape) -> showChips());
        state.matchesProperty().addListener((property, old, found) -> showMatches());
        state.problemProperty().addListener((property, old, problem) -> offerCosts());
        state.onComparison(this::show);
        showChips();
    }

    void focusSearch() {
        search.requestFocus();
    }

    private boolean canFill(CompareView view) {
        return switch (view) {
            case SOURCE, SYMBOLS -> state.hasCode();
            case LATENCIES ->
                state.costs().stream().anyMatch(pair -> pair.after().cost().hasDurations());
            default -> true;
        };
    }

    private static String name(Normalization choice) {
        return switch (choice) {
            case AUTO -> "Common factor";
            case NONE -> "Absolute";
            case SHARE -> "Shares";
        };
    }

    private static String describe(Normalization choice) {
        return name(choice)
                + switch (choice) {
                    case AUTO -> ": take out what moved everything alike";
                    case NONE -> ": compare costs as they were measured";
                    case SHARE -> ": compare percentages of the total";
                };
    }

    private void show(Comparison comparison) {
        cost.setText(comparison.measure().label());
        offerCosts();
        Labels.show(normalization, !comparison.judgesTotals());
        search.setCompletions(text -> comparison.functions().stream()
                .map(FunctionChange::name)
                .filter(name ->
                        !text.isEmpty() && name.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
                .distinct()
                .limit(12)
                .toList());
    }

    private void offerCosts() {
        cost.getItems()
                .setAll(state.costs().stream()
                        .map(pair -> Buttons.item(pair.label(), () -> state.chooseCost(pair)))
                        .toList());
        cost.setDisable(cost.getItems().isEmpty());
    }

    private List<FunctionChange> matchingRows() {
        Comparison comparison = state.comparison();
        return comparison == null
                ? List.of()
                : comparison.functions().stream()
                        .filter(row -> state.matches(row.id()))
                        .toList();
    }

    private void showMatches() {
        search.setResult(
                state.isSearching()
                        ? Units.count(state.matchesProperty().get().functions().cardinality()) + " found"
                        : "");
    }

    private void pickNextMatch() {
        List<Integer> found = matchingRows().stream().map(FunctionChange::id).toList();
        if (!found.isEmpty()) {
            state.select(Selection.ofFunction(
                    found.get((found.indexOf(state.selection().function()) + 1) % found.size())));
        }
    }

    private void showChips() {
        chips.getChildren().setAll(FilterChips.ofShape(state));
    }
}
