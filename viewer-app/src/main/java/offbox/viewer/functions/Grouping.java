package offbox.viewer.functions;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.query.Dimension;
import offbox.analysis.table.CostRow;
import offbox.viewer.state.FunctionColumn;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.tree.CostColumns;

/** What the rows of the flat table are. */
enum Grouping {
    FUNCTION(CostColumns.FUNCTION, "functions"),
    BINARY("Binary", "binaries"),
    FILE("Source file", "source files");

    final String title;

    private final String plural;

    Grouping(String title, String plural) {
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
        return switch (this) {
            case FUNCTION -> Dimension.SYMBOL;
            case BINARY -> Dimension.DSO;
            case FILE -> Dimension.SRCFILE;
        };
    }

    /** What names a row under every query. */
    String key(FlatRow row) {
        return switch (this) {
            case FUNCTION -> row.analysis().functions().ref(row.function()).text();
            case BINARY -> row.binaryPath();
            case FILE -> row.filePath();
        };
    }

    /** The functions of the binary or the file with this {@link #key}. */
    List<FlatRow> functionsIn(Analysis analysis, String key) {
        List<CostRow> costs =
                this == FILE ? analysis.table(Dimension.SYMBOL, Dimension.SRCFILE) : analysis.table(Dimension.SYMBOL);
        return FlatRow.of(analysis, costs, analysis.total()).stream()
                .filter(row -> key(row).equals(key))
                .toList();
    }

    List<Column<FlatRow>> columns(RecordingState state, Counters counters) {
        List<Column<FlatRow>> columns = new ArrayList<>();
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
        columns.addAll(CostColumns.pair("Total", FlatRow::total));
        columns.addAll(CostColumns.counters(counters, true));
        CostColumns.<FlatRow>counters(counters, false).forEach(column -> columns.add(column.hidden()));
        return columns;
    }
}
