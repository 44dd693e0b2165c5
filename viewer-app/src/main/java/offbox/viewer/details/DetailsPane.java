package offbox.viewer.details;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.analysis.Analysis;
import offbox.analysis.table.CostRow;
import offbox.binaries.Binary;
import offbox.profile.Function;
import offbox.profile.Notebook;
import offbox.profile.Profile;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.CauseChain;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Scroller;
import offbox.viewer.widgets.ShareBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The selection in full: name, costs, source line, the event that was picked, and the stack. */
public final class DetailsPane extends RecordingPane {
    private static final int LONGEST_NAME = 600;
    private final LatestJob job = new LatestJob();
    private final LatestJob lineJob = new LatestJob();
    private final VBox sections = new VBox();
    private final VBox about = new VBox(Spacing.M);
    private final StackList stack;
    private final HottestList hottest;
    private final Label hint = Labels.wrapping(
            "Select a function in any pane to see its costs, its source line and its stack.", "muted", "small-text");
    private @Nullable ScrollPane scroll;

    public DetailsPane(RecordingState state) {
        super(state);
        Theme.addStylesheet(this, DetailsPane.class, "details.css");
        stack = new StackList(state);
        hottest = new HottestList(state);
        sections.getStyleClass().add("details");
        sections.getChildren().addAll(about, stack, hottest, hint);
        whenChanged(
                this::refresh,
                state.selectionProperty(),
                state.analysisProperty(),
                state.causes().chainProperty(),
                state.notebook().contentProperty());
    }

    private void refresh() {
        Selection selection = state.selection();
        Analysis analysis = state.analysis();
        lineJob.cancel();
        if (selection.equals(Selection.NONE)) {
            job.submit(() -> HottestList.Hottest.of(analysis), this::showHottest);
        } else {
            job.submit(() -> Details.of(analysis, selection), details -> show(details, selection));
        }
    }

    private void show(Details details, Selection selection) {
        Profile profile = details.analysis().profile();
        List<Node> parts = new ArrayList<>();
        if (selection.hasFunction()) {
            parts.add(heading(details.analysis().functions().get(selection.function())));
        }
        CauseChain chain = state.causes().chainProperty().get();
        if (chain != null) {
            parts.add(new CauseList(state, chain));
        }
        Selection.Interval interval = selection.interval();
        Selection.Stretch stretch = selection.stretch();
        if (interval != null) {
            parts.add(
                    section(interval.kind().title(), EventFacts.ofInterval(profile, interval.kind(), interval.row())));
        } else if (stretch != null) {
            parts.add(section("Moment", EventFacts.ofStretch(profile, stretch)));
        }
        if (selection.hasFunction()) {
            Node costs = costs(details, selection.function());
            parts.add(parts.size() > 1 ? section("Function", costs) : costs);
            for (Notebook.Note note : state.notebook().notesOn(selection.function())) {
                parts.add(section("Note", Labels.wrapping(note.text())));
            }
        }
        if (details.sample() != Selection.NOTHING) {
            parts.add(section(
                    selection.sample() == Selection.NOTHING ? "First event" : "Sample",
                    EventFacts.ofSample(profile, details.sample())));
        }
        about.getChildren().setAll(parts);
        stack.show(details, selection);
        showOnly(details.stack().isEmpty() ? List.of(about) : List.of(about, stack));
    }

    private void showHottest(HottestList.Hottest found) {
        about.getChildren().clear();
        hottest.show(found);
        showOnly(found.rows().isEmpty() ? List.of(hint) : List.of(hottest, hint));
    }

    private void showOnly(List<Node> parts) {
        sections.getChildren().forEach(section -> Labels.show(section, parts.contains(section)));
        if (scroll == null) {
            scroll = new Scroller(sections);
        }
        setCenter(scroll);
    }

    private Node heading(Function function) {
        Label name = Labels.wrapping(shortened(function.name()), "heading");
        name.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(name, Priority.ALWAYS);
        MenuButton actions = Buttons.menu(Feather.MORE_HORIZONTAL, "Actions on the function", new MenuItem());
        actions.setOnShowing(event -> actions.getItems().setAll(FunctionMenu.items(state, this)));
        VBox heading = new VBox(Spacing.XS, new HBox(Spacing.XS, name, actions));
        if (!function.fullName().equals(function.name())) {
            heading.getChildren().add(Labels.wrapping(shortened(function.fullName()), "muted", "small-text"));
        }
        return heading;
    }

    private Node costs(Details details, int function) {
        Analysis analysis = details.analysis();
        CostRow cost = details.cost();
        Facts facts = new Facts();
        facts.add("Total", bar(details, cost == null ? 0 : cost.total()));
        facts.add("Self", bar(details, cost == null ? 0 : cost.self()));
        if (cost != null && details.pathTotal() >= 0 && details.pathTotal() != cost.total()) {
            facts.add("This path", bar(details, details.pathTotal()));
        }
        Binary binary = analysis.functions().binary(function);
        if (binary != null) {
            facts.add("Binary", Buttons.named(Labels.of(binary.name()), binary.path()));
        }
        lineJob.submit(
                () -> hottestLine(analysis, function),
                line -> line.ifPresent(place ->
                        facts.add("Hottest line", Buttons.link(place, () -> state.show(PaneId.SOURCE)))));
        return facts;
    }

    private static Optional<String> hottestLine(Analysis analysis, int function) {
        return analysis.linesOf(function).stream()
                .filter(row -> row.file() != null)
                .max(Comparator.comparingLong(CostRow::total))
                .map(row -> Details.place(String.valueOf(row.file()), row.line()));
    }

    private static Node bar(Details details, long cost) {
        ShareBar bar = new ShareBar();
        bar.show(
                Units.share(cost, details.total()),
                details.analysis().measure().format(cost) + "  ·  " + Units.percent(cost, details.total()));
        bar.setPrefWidth(0);
        GridPane.setHgrow(bar, Priority.ALWAYS);
        return bar;
    }

    private static Node section(String title, Node content) {
        return new VBox(Spacing.XS, Labels.of(title, "section-title"), content);
    }

    private static String shortened(String name) {
        return name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "…" : name;
    }
}
