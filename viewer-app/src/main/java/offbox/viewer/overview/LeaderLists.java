package offbox.viewer.overview;

import java.util.List;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Measure;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.binaries.Binary;
import offbox.profile.RecordedThread;
import offbox.viewer.state.FunctionColumn;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.Menus;

/** The three rankings of the overview. */
final class LeaderLists {
    private static final String EMPTY = "Nothing has any cost under the present filters.";
    private static final int FEWEST_ROWS = 5;
    private static final int ROWS_FOR_A_HEADING = 2;

    final LinkList functions = new LinkList("Top functions");
    final LinkList binaries = new LinkList("Top binaries");
    final LinkList threads = new LinkList("Top threads");

    private final RecordingState state;
    private final OverviewModel model;

    LeaderLists(RecordingState state, OverviewModel model) {
        this.state = state;
        this.model = model;
    }

    /** @param room how many rows a list may have that has a column to itself */
    void show(Leaders leaders, Palette palette, int room) {
        showFunctions(leaders, first(leaders.functions(), room));
        int half = Math.max(FEWEST_ROWS, (room - ROWS_FOR_A_HEADING) / 2);
        showBinaries(leaders, first(leaders.binaries(), half), palette);
        showThreads(leaders, first(leaders.threads(), half));
    }

    private static List<CostRow> first(List<CostRow> rows, int count) {
        return rows.subList(0, Math.min(count, rows.size()));
    }

    private void showFunctions(Leaders leaders, List<CostRow> rows) {
        FunctionTable table = leaders.analysis().functions();
        Measure measure = leaders.analysis().measure();
        boolean current = table.equals(state.functions());
        String amounts = measure.cost().ofFunction() + (measure.cost().ofIntervals() ? "" : ", " + measure.label());
        functions.show(rows.size(), amounts, EMPTY, (row, index) -> {
            CostRow cost = rows.get(index);
            int function = cost.function();
            boolean named = function != FunctionTable.NONE;
            String name = named ? table.get(function).name() : "[no stack]";
            row.show(name, measure.format(cost.self()), () -> model.openFunction(table, function))
                    .share(cost.self(), leaders.total(), rows.get(0).self());
            if (named) {
                FunctionColumn.show(state, row.name, table, function, false);
            } else {
                row.name.show(name, null, "", false);
            }
            row.setChosen(current && named && state.selection().function() == function);
            row.setOnMouseEntered(event -> state.hover(table, function));
            row.setOnMouseExited(event -> state.hover(table, FunctionTable.NONE));
            row.setOnContextMenuRequested(request -> {
                state.select(table, function);
                Menus.show(row, FunctionMenu.items(state, row), request.getScreenX(), request.getScreenY());
            });
        });
    }

    private void showBinaries(Leaders leaders, List<CostRow> rows, Palette palette) {
        Measure measure = leaders.analysis().measure();
        boolean byTotal = Leaders.endsInMarkers(leaders.analysis());
        FlameColors colours = new FlameColors(FlameColors.Scheme.BINARY, palette.dark());
        binaries.show(
                rows.size(),
                byTotal ? "total" : "self",
                leaders.total() > 0 ? "The stacks name no binaries." : EMPTY,
                (row, index) -> {
                    CostRow cost = rows.get(index);
                    long amount = byTotal ? cost.total() : cost.self();
                    Binary binary = cost.binary() < 0
                            ? null
                            : leaders.analysis().profile().binaries().get(cost.binary());
                    String name = binary == null ? "[unknown]" : binary.name();
                    int colour = binary == null ? colours.neutral() : colours.binary(name, binary.inKernel());
                    row.show(name, measure.format(amount), () -> model.openBinary(leaders, cost.binary()))
                            .share(
                                    amount,
                                    leaders.total(),
                                    byTotal ? rows.get(0).total() : rows.get(0).self())
                            .name
                            .show(
                                    name,
                                    Palette.rgb(colour),
                                    binary == null
                                                    || binary.status().usable()
                                                    || binary.status() == Binary.Status.IMPORTED
                                            ? ""
                                            : "not found",
                                    false);
                });
    }

    private void showThreads(Leaders leaders, List<CostRow> rows) {
        threads.show(rows.size(), "", EMPTY, (row, index) -> {
            CostRow cost = rows.get(index);
            RecordedThread thread = leaders.analysis().profile().threads().get(cost.thread());
            String name = thread.name().isEmpty() ? "[unnamed]" : thread.name();
            row.show(name, leaders.analysis().measure().format(cost.self()), () -> model.openThread(thread))
                    .share(cost.self(), leaders.total(), rows.get(0).self())
                    .name
                    .show(name, null, Integer.toString(thread.tid()), false);
        });
    }
}
