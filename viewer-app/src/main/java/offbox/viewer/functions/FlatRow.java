package offbox.viewer.functions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import offbox.analysis.Analysis;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Function;
import offbox.viewer.tree.CostLine;

/** A row of a flat table: a function, a binary, a file or a line. */
record FlatRow(Analysis analysis, CostRow cost, long whole, List<Long> otherTotals) implements CostLine {
    static final String NO_BINARY = "[no binary]";
    static final String NO_FILE = "[no source file]";

    /** A whole table, with the totals of the other events. */
    static List<FlatRow> table(Analysis analysis, Dimension dimension) {
        List<Map<List<Object>, Long>> others = new ArrayList<>();
        for (Analysis other : analysis.otherEvents()) {
            Map<List<Object>, Long> totals = new HashMap<>();
            other.table(dimension).forEach(row -> totals.put(key(row), row.total()));
            others.add(totals);
        }
        long whole = analysis.total();
        List<FlatRow> rows = new ArrayList<>();
        for (CostRow row : analysis.table(dimension)) {
            List<Long> totals = others.isEmpty()
                    ? List.of()
                    : others.stream()
                            .map(other -> other.getOrDefault(key(row), 0L))
                            .toList();
            rows.add(new FlatRow(analysis, row, whole, totals));
        }
        return rows;
    }

    /** Rows whose percentages are parts of one function's total. */
    static List<FlatRow> partsOf(Analysis analysis, int function, List<CostRow> costs) {
        CostRow own = analysis.costOf(function);
        return of(analysis, costs, own == null ? analysis.total() : own.total());
    }

    static List<FlatRow> of(Analysis analysis, List<CostRow> costs, long whole) {
        return costs.stream()
                .map(cost -> new FlatRow(analysis, cost, whole, List.of()))
                .toList();
    }

    private static List<Object> key(CostRow row) {
        return List.of(row.function(), row.binary(), Objects.toString(row.file(), ""));
    }

    String functionName() {
        return analysis.functions().get(cost.function()).name();
    }

    String binaryPath() {
        return cost.binary() == Function.NO_BINARY
                ? NO_BINARY
                : analysis.profile().binaries().get(cost.binary()).path();
    }

    String filePath() {
        return Objects.toString(cost.file(), NO_FILE);
    }

    static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static String folder(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    @Override
    public FunctionTable functions() {
        return analysis.functions();
    }

    @Override
    public Measure measure() {
        return analysis.measure();
    }

    @Override
    public int function() {
        return cost.function();
    }

    @Override
    public long self() {
        return cost.self();
    }

    @Override
    public long total() {
        return cost.total();
    }

    @Override
    public long otherTotal(int event) {
        return otherTotals.get(event);
    }
}
