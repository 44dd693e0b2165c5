package offbox.analysis.findings;

import java.util.List;
import java.util.Optional;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.StackSums;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.text.Units;

/** The hottest functions of the user's own, each with its hottest line and what it spends in libraries. */
final class HotFunctions implements Finder {
    private static final int MOST = 3;
    private static final double NEARLY_ALL = 0.95;
    /** With fewer, the order of functions is chance. */
    static final int LEAST_SAMPLES = 20;

    private record Line(String file, int number) {}

    @Override
    public List<Finding> find(Inquiry inquiry) {
        SelectedRows rows = inquiry.samples;
        if (rows == null || (rows.size() < LEAST_SAMPLES && !inquiry.profile.isSummed())) {
            return List.of();
        }
        Sums<Integer> costs = costs(inquiry, rows);
        double standingOut = Findings.STANDS_OUT * (double) rows.totalWeight();
        if (costs.atLeast(standingOut).isEmpty()) {
            return List.of();
        }
        return costs.atLeast(standingOut / 2).stream()
                .limit(MOST)
                .map(function -> describe(inquiry, rows, function))
                .toList();
    }

    /** Each own function's cost, with that of the other people's code that it calls. */
    static Sums<Integer> costs(Inquiry inquiry, SelectedRows rows) {
        long[] ofFunction = new long[inquiry.analyzer.functions().size()];
        StackSums sums = rows.byStack();
        for (int stack = 0; stack < inquiry.stacks.size(); stack++) {
            if (sums.weight(stack) > 0 && inquiry.own.of(stack) != StackTable.NONE) {
                ofFunction[inquiry.own.function(stack)] += sums.weight(stack);
            }
        }
        Sums<Integer> costs = new Sums<>();
        for (int function = 0; function < ofFunction.length; function++) {
            if (ofFunction[function] > 0) {
                costs.add(function, ofFunction[function]);
            }
        }
        return costs;
    }

    private static Finding describe(Inquiry inquiry, SelectedRows rows, int function) {
        StackTable stacks = inquiry.stacks;
        Sums<Line> lines = new Sums<>();
        Sums<String> callees = new Sums<>();
        long cost = 0;
        for (int stack = 0; stack < stacks.size(); stack++) {
            long weight = rows.byStack().weight(stack);
            if (weight > 0 && inquiry.own.function(stack) == function) {
                cost += weight;
                int own = inquiry.own.of(stack);
                StackFrame frame = stacks.frame(own);
                if (frame.file() != null && frame.line() > 0) {
                    lines.add(new Line(frame.file(), frame.line()), weight);
                }
                if (own != stack) {
                    callees.add(stacks.function(childToward(stacks, own, stack)).name(), weight);
                }
            }
        }
        StringBuilder message = new StringBuilder(inquiry.name(function) + " takes " + inquiry.amount(rows, cost));
        callees.mostOf(cost)
                .ifPresent(callee -> message.append(", most of it inside ").append(callee));
        Optional<Line> line = lines.atLeast(0).stream().findFirst();
        if (line.isPresent()) {
            String file = line.get().file();
            String place =
                    file.substring(file.lastIndexOf('/') + 1) + ":" + line.get().number();
            long ofLine = lines.of(line.get());
            message.append(
                    Units.share(ofLine, cost) >= NEARLY_ALL
                            ? ". " + (ofLine == cost ? "All" : "Nearly all") + " of it is at " + place
                            : ". Its hottest line is " + place + ", with " + Units.percent(ofLine, cost) + " of that");
        }
        Exhibit exhibit = Exhibit.of(line.isPresent() ? Exhibit.View.LINES : Exhibit.View.FUNCTIONS, inquiry.query);
        return new Finding(
                "function", inquiry.shareOfSamples(cost), message + ".", exhibit.selecting(inquiry.ref(function)));
    }

    private static int childToward(StackTable stacks, int caller, int leaf) {
        int child = leaf;
        while (stacks.parent(child) != caller) {
            child = stacks.parent(child);
        }
        return child;
    }
}
