package offbox.viewer.functions;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.query.Dimension;
import offbox.analysis.rows.Groups;
import offbox.analysis.table.CostRow;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.viewer.state.FunctionColumn;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.tree.CostColumns;

/** What the rows of the flat table are. */
enum Grouping {
    FUNCTION(CostColumns.FUNCTION, "functions", Dimension.SYMBOL),
    BINARY("Binary", "binaries", Dimension.DSO),
    FILE("Source file", "source files", Dimension.SRCFILE),
    CORE_TYPE("Core type", "core types", Dimension.of(LabelKeys.CORE_TYPE)),
    DATA_SOURCE("Data source", "data sources", Dimension.of(LabelKeys.DATA_SOURCE)),
    DATA_ADDRESS("Address", "addresses", Dimension.of(LabelKeys.DATA_ADDRESS));

    final String title;

    private final String plural;
    // A dimension's label holds only unmodifiable lists.
    @SuppressWarnings("ImmutableEnumChecker")
    private final Dimension dimension;

    Grouping(String title, String plural, Dimension dimension) {
        this.dimension = dimension;
        this.title = title;
        this.plural = plural;
    }

    static Column<FlatRow> functionColumn(RecordingState state, String title) {
        return Column.<FlatRow>function(
                        title,
                        FlatRow::functionName,
                        (row, label) ->
                                FunctionColumn.show(state, label, row.analysis().functions(), row.function(), false))
                .exported(row -> row.analysis().functions().get(row.function()).fullName())
                .width(130);
    }

    String noun(int count) {
        return count == 1 ? title.toLowerCase(Locale.ROOT) : plural;
    }

    Dimension dimension() {
        return dimension;
    }

    boolean suits(Profile profile) {
        LabelKey label = dimension.label();
        return label == null || profile.has(label);
    }

    /** What names a row under every query. */
    String key(FlatRow row) {
        return switch (this) {
            case FUNCTION -> row.analysis().functions().ref(row.function()).text();
            case BINARY -> row.binaryPath();
            case FILE -> row.filePath();
            default -> Groups.shown(dimension, row.cost().labels().get(0));
        };
    }

    /** The functions of the row with this {@link #key}. */
    List<FlatRow> functionsIn(Analysis analysis, String key) {
        List<CostRow> costs =
                this == BINARY ? analysis.table(Dimension.SYMBOL) : analysis.table(Dimension.SYMBOL, dimension);
        return FlatRow.of(analysis, costs, analysis.total()).stream()
                .filter(row -> key(row).equals(key))
                .toList();
    }

    List<Column<FlatRow>> columns(RecordingState state, Counters counters) {
        List<Column<FlatRow>> columns = new ArrayList<>();
        if (!dimension.ofFrames()) {
            // A sample has one label, so there is no total beside its own cost.
            columns.add(Column.<FlatRow>text(title, this::key).width(170).grow());
            columns.addAll(CostColumns.pair("Self", FlatRow::self));
            columns.addAll(CostColumns.counters(counters, false));
            return columns;
        }
        if (this == FUNCTION) {
            columns.add(functionColumn(state, title).width(180));
            columns.add(CostColumns.binary());
        } else {
            columns.add(Column.<FlatRow>text(title, row -> FlatRow.lastPart(key(row)))
                    .exported(this::key)
                    .width(110)
                    .grow());
            columns.add(Column.<FlatRow>text("Folder", row -> FlatRow.folder(key(row)))
                    .styled("muted")
                    .width(110)
                    .grow());
        }
        columns.addAll(CostColumns.pair("Self", FlatRow::self));
        // The ratios say most, so they stand where even a small window shows them.
        List<Column<FlatRow>> ofSelf = CostColumns.counters(counters, true);
        columns.addAll(ofSelf.subList(0, counters.ratios().size()));
        columns.addAll(CostColumns.pair("Total", FlatRow::total));
        columns.addAll(ofSelf.subList(counters.ratios().size(), ofSelf.size()));
        CostColumns.<FlatRow>counters(counters, false).forEach(column -> columns.add(column.hidden()));
        return columns;
    }
}
