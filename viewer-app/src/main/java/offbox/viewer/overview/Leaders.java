package offbox.viewer.overview;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import offbox.analysis.Analysis;
import offbox.analysis.intervals.Callers;
import offbox.analysis.query.Dimension;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;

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
    static final int MOST = 40;
    private static final Comparator<CostRow> HIGHEST_FIRST = (one, other) -> Long.compare(other.self(), one.self());

    /** Takes time that grows with the profile. */
    static Leaders of(Analysis analysis) {
        List<CostRow> functions = analysis.table(Dimension.SYMBOL);
        Map<Integer, Integer> hottest = new HashMap<>();
        for (CostRow row : functions) {
            if (row.function() != FunctionTable.NONE) {
                hottest.putIfAbsent(row.binary(), row.function());
            }
        }

        return new Leaders(
                analysis,
                analysis.total(),
                top(endsInMarkers(analysis) ? callers(analysis) : functions),
                endsInMarkers(analysis)
                        ? passedThrough(analysis.table(Dimension.DSO))
                        : top(binaries(analysis, functions)),
                top(analysis.table(Dimension.TID)),
                hottest);
    }

    /** Under a cost of calls or waits, own cost lies in their markers, which name neither a function nor a binary. */
    static boolean endsInMarkers(Analysis analysis) {
        return analysis.measure().cost().ofIntervals();
    }

    /** The cost of each marker goes to the function that made the call or waited, where there is one. */
    private static List<CostRow> callers(Analysis analysis) {
        TopDownTree tree = analysis.byFunction();
        FunctionTable functions = analysis.functions();
        BitSet own = new BitSet();
        for (int function = 0; function < functions.size(); function++) {
            own.set(function, Callers.isOwnCode(analysis.profile(), functions.get(function)));
        }
        int[] callerOfNode = new int[tree.size()];
        callerOfNode[CallTree.ROOT] = FunctionTable.NONE;
        long[] costs = new long[functions.size()];
        for (int node = 1; node < tree.size(); node++) {
            int function = tree.function(node);
            boolean named = function != FunctionTable.NONE;
            callerOfNode[node] = named && own.get(function) ? function : callerOfNode[tree.parent(node)];
            if (named && tree.self(node) > 0) {
                boolean marker = functions.get(function).namesInterval();
                costs[marker && callerOfNode[node] != FunctionTable.NONE ? callerOfNode[node] : function] +=
                        tree.self(node);
            }
        }
        return IntStream.range(0, costs.length)
                .filter(function -> costs[function] > 0)
                .mapToObj(function -> own(function, functions.get(function).binary(), costs[function]))
                .sorted(HIGHEST_FIRST)
                .toList();
    }

    /** A binary's own cost is that of its functions, which spares a pass over the tree. Builds of one path are one. */
    private static List<CostRow> binaries(Analysis analysis, List<CostRow> functions) {
        List<Binary> binaries = analysis.profile().binaries();
        long[] costs = new long[binaries.size() + 1];
        for (CostRow row : functions) {
            costs[row.binary() + 1] += row.self();
        }
        Map<String, CostRow> byPath = new TreeMap<>();
        for (int binary = -1; binary < binaries.size(); binary++) {
            if (costs[binary + 1] > 0) {
                byPath.merge(
                        binary < 0 ? "" : binaries.get(binary).path(),
                        own(FunctionTable.NONE, binary, costs[binary + 1]),
                        (one, other) -> own(FunctionTable.NONE, one.binary(), one.self() + other.self()));
            }
        }
        return byPath.values().stream().sorted(HIGHEST_FIRST).toList();
    }

    private static CostRow own(int function, int binary, long cost) {
        return new CostRow(function, binary, null, 0, -1, -1, List.of(), cost, cost, 0, 0);
    }

    private static List<CostRow> top(List<CostRow> rows) {
        return rows.stream().takeWhile(row -> row.self() > 0).limit(MOST).toList();
    }

    private static List<CostRow> passedThrough(List<CostRow> rows) {
        return rows.stream()
                .filter(row -> row.binary() >= 0 && row.total() > 0)
                .sorted((one, other) -> Long.compare(other.total(), one.total()))
                .limit(MOST)
                .toList();
    }
}
