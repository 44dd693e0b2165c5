package offbox.viewer.functions;

import java.util.List;
import java.util.Objects;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.counters.Reading;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Function;
import offbox.viewer.tree.CostLine;

/** A row of a flat table: a function, a binary, a file or a line. */
record FlatRow(Analysis analysis, CostRow cost, long whole, List<Reading> readings) implements CostLine {
    static final String NO_BINARY = "[no binary]";
    static final String NO_FILE = "[no source file]";

    /** A whole table, with the readings of the other events. */
    static List<FlatRow> table(Analysis analysis, Dimension dimension, Counters counters) {
        long whole = analysis.total();
        return counters.table(analysis, List.of(dimension)).stream()
                .map(row -> new FlatRow(analysis, row.cost(), whole, row.readings()))
                .toList();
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
    public Reading reading(int measure) {
        return readings.get(measure);
    }
}
