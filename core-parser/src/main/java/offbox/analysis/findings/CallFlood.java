package offbox.analysis.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;

/** Very many system calls of one name that are alike in some way, and the own function that makes most of them. */
abstract class CallFlood implements Finder {
    private static final int LEAST_CALLS = 500;
    private static final int LEAST_CALLS_A_SECOND = 200;

    /** The calls of one name that belong to a flood. */
    static final class Calls {
        final Sums<Integer> callers = new Sums<>();
        long count;
        long nanos;
        long results;
        final Sums<String> errors = new Sums<>();
    }

    abstract boolean belongs(IntervalTable calls, int row);

    /** The kind, the sentence and the exhibit, with {@code from} as in ", mostly from log_line". */
    abstract Finding describe(Inquiry inquiry, String name, Calls calls, String from, Query query);

    @Override
    public final List<Finding> find(Inquiry inquiry) {
        IntervalTable table = inquiry.profile.syscalls();
        LabelColumn results = table.label(LabelKeys.RESULT);
        Map<String, Calls> byName = new TreeMap<>();
        for (int row = 0; row < table.size(); row++) {
            if (table.extent(row) == Extent.WHOLE && belongs(table, row)) {
                Calls calls = byName.computeIfAbsent(table.name(row), name -> new Calls());
                calls.count++;
                calls.nanos += table.length(row);
                calls.results += results.number(row);
                if (table.failed(row)) {
                    calls.errors.add(String.valueOf(table.label(LabelKeys.ERRNO).text(row)), 1);
                }
                calls.callers.add(inquiry.own.function(table.stack(row)), 1);
            }
        }
        double seconds = (double) (inquiry.profile.endNanos() - inquiry.profile.startNanos()) / 1e9;
        return byName.entrySet().stream()
                .filter(entry -> entry.getValue().count >= Math.max(LEAST_CALLS, LEAST_CALLS_A_SECOND * seconds))
                .max(Comparator.comparingLong(entry -> entry.getValue().count))
                .map(entry -> describe(inquiry, entry.getKey(), entry.getValue()))
                .stream()
                .toList();
    }

    private Finding describe(Inquiry inquiry, String name, Calls calls) {
        int caller = calls.callers.mostOf(calls.count).orElse(FunctionTable.NONE);
        Query query = inquiry.query.withCost(CostKind.SYSCALL_COUNT).withLabel(LabelKeys.SYSCALL_NAME, Set.of(name));
        return describe(
                inquiry,
                name,
                calls,
                caller == FunctionTable.NONE ? "" : ", mostly from " + inquiry.name(caller),
                query);
    }
}
