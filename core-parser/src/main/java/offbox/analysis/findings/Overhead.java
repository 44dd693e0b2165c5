package offbox.analysis.findings;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import offbox.analysis.query.Filter;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.StackSums;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.StackTable;
import offbox.text.Units;

/**
 * Time under the functions of some machinery that the user's code sets going, and the own function that does so most.
 *
 * @param subject starts the sentence
 * @param regex finds the machinery's entries by their names
 */
record Overhead(String kind, String subject, String regex) implements Finder {
    static final Overhead ALLOCATOR = new Overhead(
            "allocator",
            "Allocating and freeing memory",
            "^(_+(GI_+)?libc_|je_|tc_|mi_|__rust_|__rdl_)?(malloc|calloc|realloc|c?free|memalign|(de)?alloc)$|^operator (new|delete)"
                    + "|^runtime\\.mallocgc$|^_?PyObject_(Malloc|Free)$");
    static final Overhead COLLECTOR = new Overhead(
            "collector",
            "Collecting garbage",
            "^runtime\\.(gcBgMarkWorker|gcAssistAlloc|bgsweep)$|::(CollectGarbage|do_collection|do_collection_pause_at_safepoint)$"
                    + "|^G1\\w+Task::work$|^gc_collect_main$");
    static final Overhead PAGE_FAULTS = new Overhead(
            "page-faults",
            "Handling page faults",
            "^(asm_exc_page_fault|page_fault|do_page_fault|do_mem_abort|handle_mm_fault)$");

    private static final double LEAST_SHARE = 0.05;

    @Override
    public List<Finding> find(Inquiry inquiry) {
        SelectedRows rows = inquiry.samples;
        if (rows == null || (rows.size() < HotFunctions.LEAST_SAMPLES && !inquiry.profile.isSummed())) {
            return List.of();
        }
        BitSet within =
                inquiry.analyzer.stacksThrough(inquiry.analyzer.functions().matching(Pattern.compile(regex)), true);
        Sums<Integer> callers = new Sums<>();
        long cost = 0;
        StackSums sums = rows.byStack();
        for (int stack = within.nextSetBit(0); stack >= 0; stack = within.nextSetBit(stack + 1)) {
            long weight = sums.weight(stack);
            cost += weight;
            if (weight > 0 && inquiry.own.of(stack) != StackTable.NONE && !within.get(inquiry.own.of(stack))) {
                callers.add(inquiry.own.function(stack), weight);
            }
        }
        if (Units.share(cost, rows.totalWeight()) < LEAST_SHARE) {
            return List.of();
        }
        int caller = callers.atLeast(cost / 5.0).stream().findFirst().orElse(FunctionTable.NONE);
        String blame = caller == FunctionTable.NONE
                ? ""
                : ", " + Units.percent(callers.of(caller), cost) + " of it for " + inquiry.name(caller);
        Query query = caller == FunctionTable.NONE ? Query.DEFAULT : inquiry.query;
        return List.of(new Finding(
                kind,
                inquiry.shareOfSamples(cost),
                subject + " takes " + inquiry.amount(rows, cost) + blame + ".",
                Exhibit.of(Exhibit.View.STACKS, query.withFilter(Filter.NONE.withFocus(regex(inquiry, within))))
                        .selecting(inquiry.ref(caller))));
    }

    /** Only the names that occur, so that the command line stays short. */
    private String regex(Inquiry inquiry, BitSet within) {
        Set<String> names = new TreeSet<>();
        for (int stack = within.nextSetBit(0); stack >= 0; stack = within.nextSetBit(stack + 1)) {
            int parent = inquiry.stacks.parent(stack);
            if (parent == StackTable.NONE || !within.get(parent)) {
                names.add(inquiry.stacks.function(stack).name().replaceFirst("(?<=.)[(@].*", ""));
            }
        }
        return names.stream().map(MyCode::literally).collect(Collectors.joining("|", "^(", ")([(@]|$)"));
    }
}
