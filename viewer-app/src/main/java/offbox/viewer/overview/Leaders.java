package offbox.viewer.overview;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.Analysis;
import offbox.analysis.CostRow;
import offbox.analysis.Dimension;
import offbox.analysis.FunctionTable;

/**
 * The functions, binaries and threads with the most cost of their own under a query.
 *
 * @param hottestOfBinary for a binary's index, its function with the most cost
 */
record Leaders(
        Analysis analysis,
        long total,
        List<CostRow> functions,
        List<CostRow> binaries,
        List<CostRow> threads,
        Map<Integer, Integer> hottestOfBinary) {
    static final int SHOWN = 8;

    /** Takes time that grows with the profile. */
    static Leaders of(Analysis analysis) {
        List<CostRow> functions = analysis.table(Dimension.SYMBOL);
        Map<Integer, Integer> hottest = new HashMap<>();
        for (CostRow row : functions) {
            if (row.function() != FunctionTable.NONE) {
                hottest.putIfAbsent(row.binary(), row.function());
            }
        }
        List<CostRow> binaries = analysis.table(Dimension.DSO);
        return new Leaders(
                analysis,
                analysis.total(),
                top(functions),
                ranksBinariesByTotal(analysis) ? passedThrough(binaries) : top(binaries),
                top(analysis.table(Dimension.TID)),
                hottest);
    }

    /** Under a cost of calls or waits, own cost lies in their markers, which are in no binary. */
    static boolean ranksBinariesByTotal(Analysis analysis) {
        return analysis.measure().cost().ofSyscalls()
                || analysis.measure().cost().ofWaits();
    }

    private static List<CostRow> top(List<CostRow> rows) {
        return rows.stream().takeWhile(row -> row.self() > 0).limit(SHOWN).toList();
    }

    private static List<CostRow> passedThrough(List<CostRow> rows) {
        return rows.stream()
                .filter(row -> row.binary() >= 0 && row.total() > 0)
                .sorted((one, other) -> Long.compare(other.total(), one.total()))
                .limit(SHOWN)
                .toList();
    }
}
