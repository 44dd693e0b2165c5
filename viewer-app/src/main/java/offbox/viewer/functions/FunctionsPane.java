package offbox.viewer.functions;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.tree.CostColumns;
import offbox.viewer.tree.LinkedTable;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Halves;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The flat table of functions, binaries or files. Beside it stand a function's calls, or the functions of the others. */
public final class FunctionsPane extends RecordingPane {
    private static final String FIRST_ORDER = "Self %";

    private final ObjectProperty<Grouping> grouping = new SimpleObjectProperty<>(Grouping.FUNCTION);
    private final VisitedFunctions trail = new VisitedFunctions();
    private final LatestJob job = new LatestJob();
    private final LinkedTable<FlatRow> table;
    private final Label count = Labels.of("", "muted", "small-text");
    private final FunctionDetails details;
    private final DetailTable members;
    private final Label membersTitle = Labels.of("", "strong");
    private final BorderPane membersPane;
    private final BorderPane side = new BorderPane();
    private final SplitPane split;
    private Headings headings = new Headings(Grouping.FUNCTION, Counters.NONE);
    /** What the side shows until the user chooses: the first row. */
    private @Nullable FunctionRef hottest;
    /** The row that the user chose, unless rows are functions. */
    private @Nullable String chosenKey;
    /** Set by a single click among the calls, which selects everywhere but does not walk on. */
    private Selection pointedAt = Selection.NONE;

    private record Headings(Grouping grouping, Counters counters) {}

    private record Listing(Headings headings, List<FlatRow> rows, int unsearched) {}

    public FunctionsPane(RecordingState state) {
        super(state);
        table = new LinkedTable<>(state, "Functions", this::list);
        table.setColumns(Grouping.FUNCTION.columns(state, Counters.NONE), FIRST_ORDER);
        table.setOnChoose(this::choose);
        table.setOnOpen(this::open);
        table.view().setPlaceholder(Labels.of("The search finds nothing here.", "muted"));
        Walker walker = new Walker();
        details = new FunctionDetails(state, walker);
        members = members(walker);
        membersPane = new BorderPane(members.table.view(), new PaneToolbar(membersTitle), null, null, null);
        BorderPane main = new BorderPane(table.view(), toolbar(), null, null, null);
        main.setMinSize(0, 0);
        side.setMinSize(0, 0);
        split = new Halves(main, side);
        split.setDividerPositions(0.61);
        setCenter(split);
        listenForBackAndForward(walker);
        whenChanged(this::followSelection, state.selectionProperty());
        whenChanged(this::list, state.analysisProperty(), state.searchProperty(), grouping);
        whenChanged(this::showSide, trail.currentProperty());
    }

    @Override
    public void requestFocus() {
        table.view().requestFocus();
    }

    private PaneToolbar toolbar() {
        Segmented<Grouping> choice = new Segmented<>("Rows of the table", grouping);
        for (Grouping option : Grouping.values()) {
            if (option.suits(state.profile())) {
                choice.option(option, option.title);
            }
        }
        return new PaneToolbar(
                choice,
                count,
                PaneToolbar.spacer(),
                Buttons.icon(Feather.DOWNLOAD, "Export the table as CSV", () -> Tables.exportCsv(table.view())));
    }

    private DetailTable members(Walker walker) {
        List<Column<FlatRow>> columns = new ArrayList<>(List.of(Grouping.functionColumn(state, "Function")));
        columns.addAll(CostColumns.pair("Self", FlatRow::self));
        DetailTable functions = new DetailTable(state, "Its functions", "", columns, "Self");
        functions.table.setOnChoose(row -> state.select(row.analysis().functions(), row.function()));
        functions.table.setOnOpen(row -> {
            walker.walkTo(row.analysis().functions(), row.function());
            grouping.set(Grouping.FUNCTION);
        });
        return functions;
    }

    private void listenForBackAndForward(Walker walker) {
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.isAltDown() && (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT)) {
                walker.move(key.getCode() == KeyCode.LEFT ? -1 : 1);
                key.consume();
            }
        });
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
            if (press.getButton() == MouseButton.BACK || press.getButton() == MouseButton.FORWARD) {
                walker.move(press.getButton() == MouseButton.BACK ? -1 : 1);
                press.consume();
            }
        });
    }

    private void list() {
        Analysis analysis = state.analysis();
        FunctionSearch search = state.searchProperty().get();
        Headings wanted = new Headings(grouping.get(), Counters.beside(analysis));
        Comparator<FlatRow> order = wanted.equals(headings)
                ? Tables.order(table.view())
                : Comparator.comparingLong(FlatRow::self).reversed();
        job.submit(
                () -> {
                    List<FlatRow> all =
                            FlatRow.table(analysis, wanted.grouping().dimension(), wanted.counters());
                    return new Listing(
                            wanted,
                            all.stream()
                                    .filter(found(search, analysis, wanted.grouping()))
                                    .sorted(order)
                                    .toList(),
                            all.size());
                },
                this::show);
    }

    private static Predicate<FlatRow> found(FunctionSearch search, Analysis analysis, Grouping grouping) {
        if (search.isEmpty() || search.problem() != null) {
            return row -> true;
        }
        if (grouping == Grouping.FUNCTION) {
            BitSet functions = search.functionsIn(analysis.functions());
            return row -> functions.get(row.function());
        }
        Pattern pattern = search.pattern();
        return row -> pattern.matcher(grouping.key(row)).find();
    }

    private void show(Listing listing) {
        Grouping shown = listing.headings().grouping();
        if (!listing.headings().equals(headings)) {
            headings = listing.headings();
            table.setColumns(shown.columns(state, headings.counters()), FIRST_ORDER);
        }
        List<FlatRow> rows = listing.rows();
        count.setText((rows.size() < listing.unsearched() ? Units.count(rows.size()) + " of " : "")
                + Units.count(listing.unsearched()) + " " + shown.noun(listing.unsearched()));
        setCenter(listing.unsearched() == 0 ? NothingToShow.of(state) : split);
        if (shown == Grouping.FUNCTION && !rows.isEmpty()) {
            hottest = rows.get(0).analysis().functions().ref(rows.get(0).function());
        }
        table.setRows(rows, selectedRow(rows));
        showSide();
    }

    private int selectedRow(List<FlatRow> rows) {
        Grouping shown = headings.grouping();
        for (int at = 0; at < rows.size(); at++) {
            FlatRow row = rows.get(at);
            if (shown == Grouping.FUNCTION
                    ? row.function() == state.selection().function()
                            && row.analysis().functions().equals(state.functions())
                    : shown.key(row).equals(chosenKey)) {
                return at;
            }
        }
        return shown == Grouping.FUNCTION || rows.isEmpty() ? -1 : 0;
    }

    private void showSide() {
        Grouping shown = headings.grouping();
        FunctionRef function = trail.currentProperty().get() == null
                ? hottest
                : trail.currentProperty().get();
        FlatRow row = table.chosen();
        if (shown == Grouping.FUNCTION && function != null) {
            details.show(function, trail);
            side.setCenter(details);
        } else if (shown != Grouping.FUNCTION && row != null) {
            String key = shown.key(row);
            membersTitle.setText(FlatRow.lastPart(key));
            members.show(() -> shown.functionsIn(row.analysis(), key));
            side.setCenter(membersPane);
        } else {
            side.setCenter(null);
        }
    }

    private void choose(FlatRow row) {
        if (headings.grouping() == Grouping.FUNCTION) {
            visit(row.analysis().functions(), row.function());
        } else {
            chosenKey = headings.grouping().key(row);
            showSide();
        }
    }

    private void open(FlatRow row) {
        if (row.function() == FunctionTable.NONE) {
            members.table.view().requestFocus();
        } else {
            state.show(PaneId.SOURCE);
        }
    }

    private void visit(FunctionTable functions, int function) {
        pointedAt = Selection.NONE;
        trail.visit(functions.ref(function));
        state.select(functions, function);
    }

    private void followSelection() {
        Selection selection = state.selection();
        if (selection.hasFunction() && !selection.equals(pointedAt)) {
            pointedAt = Selection.NONE;
            trail.visit(state.functions().ref(selection.function()));
        }
        FlatRow row = table.chosen();
        if (headings.grouping() == Grouping.FUNCTION && (row == null || row.function() != selection.function())) {
            table.select(selectedRow(table.view().getItems()));
        }
    }

    private final class Walker implements FunctionDetails.Listener {
        @Override
        public void point(FunctionTable functions, int function) {
            if (trail.currentProperty().get() == null && hottest != null) {
                trail.visit(hottest);
            }
            state.select(functions, function);
            pointedAt = state.selection();
        }

        @Override
        public void walkTo(FunctionTable functions, int function) {
            visit(functions, function);
        }

        @Override
        public void move(int step) {
            trail.move(step);
            FunctionRef function = trail.currentProperty().get();
            if (function != null) {
                pointedAt = Selection.NONE;
                state.select(state.functions(), state.functions().find(function));
            }
        }
    }
}
