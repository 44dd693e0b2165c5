package offbox.analysis.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.StackSums;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.sources.TargetPaths;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** The hottest functions of the user's own, each with its hottest line and what it spends in libraries. */
final class HotFunctions implements Finder {
    private static final int MOST = 3;
    private static final double NEARLY_ALL = 0.95;
    /** With fewer, the order of functions is chance. */
    static final int LEAST_SAMPLES = 20;

    /** A function, or just its copies in one function that it was inlined into. */
    private record Spot(int function, @Nullable CodePlace place, long cost) {
        boolean holds(Inquiry inquiry, int stack) {
            return inquiry.own.function(stack) == function && (place == null || place.equals(inquiry.place(stack)));
        }
    }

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
                .flatMap(function -> spotsOf(inquiry, rows, function, costs.of(function)))
                .sorted(Comparator.comparingLong(Spot::cost).reversed())
                .limit(MOST)
                .map(spot -> describe(inquiry, rows, spot))
                .toList();
    }

    /** An inlined helper is told by the functions that hold it, unless it only stands out with all of them together. */
    private static Stream<Spot> spotsOf(Inquiry inquiry, SelectedRows rows, int function, long cost) {
        Sums<CodePlace> places = new Sums<>();
        StackSums sums = rows.byStack();
        for (int stack = 0; stack < inquiry.stacks.size(); stack++) {
            if (inquiry.own.function(stack) == function && sums.weight(stack) > 0) {
                places.add(inquiry.place(stack), sums.weight(stack));
            }
        }
        double standingOut = Findings.STANDS_OUT * (double) rows.totalWeight();
        return places.atLeast(Math.min(standingOut, (double) cost)).isEmpty()
                ? Stream.of(new Spot(function, null, cost))
                : places.atLeast(standingOut / 2).stream().map(place -> new Spot(function, place, places.of(place)));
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

    private static Finding describe(Inquiry inquiry, SelectedRows rows, Spot spot) {
        StackTable stacks = inquiry.stacks;
        Sums<Line> lines = new Sums<>();
        Sums<String> callees = new Sums<>();
        StackSums sums = rows.byStack();
        for (int stack = 0; stack < stacks.size(); stack++) {
            long weight = sums.weight(stack);
            if (weight > 0 && spot.holds(inquiry, stack)) {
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
        String name = spot.place() == null
                ? inquiry.name(spot.function())
                : spot.place().name();
        Optional<Line> line = lines.atLeast(0).stream().findFirst();
        String message = name + " takes " + inquiry.amount(rows, spot.cost())
                + callees.mostOf(spot.cost())
                        .map(callee -> ", most of it inside " + callee)
                        .orElse("") + "."
                + line.map(hottest -> aboutLine(inquiry, spot, hottest, lines.of(hottest)))
                        .orElse("")
                + (delaysNobody(inquiry, spot) ? " No other thread waits for it." : "");
        Exhibit exhibit = Exhibit.of(line.isPresent() ? Exhibit.View.LINES : Exhibit.View.FUNCTIONS, inquiry.query);
        return new Finding(
                "function",
                inquiry.shareOfSamples(spot.cost()),
                message,
                exhibit.selecting(inquiry.ref(spot.function())));
    }

    private static String aboutLine(Inquiry inquiry, Spot spot, Line line, long ofLine) {
        String place = TargetPaths.name(line.file()) + ":" + line.number();
        Binary binary = inquiry.analyzer.functions().binary(spot.function());
        // A JIT map has one line for a whole function.
        if (binary != null && binary.recorded().kind() == RecordedBinary.Kind.JIT && ofLine == spot.cost()) {
            return " See " + place + ".";
        }
        return Units.share(ofLine, spot.cost()) >= NEARLY_ALL
                ? " " + (ofLine == spot.cost() ? "All" : "Nearly all") + " of it is at " + place + "."
                : " Its hottest line is " + place + ", with " + Units.percent(ofLine, spot.cost()) + " of that.";
    }

    /** Worth saying only where threads do wait for each other. */
    private static boolean delaysNobody(Inquiry inquiry, Spot spot) {
        Query path = inquiry.query.withCost(CostKind.CRITICAL_PATH);
        if (!inquiry.can(path)) {
            return false;
        }
        SelectedRows rows = inquiry.analyzer.analyze(path).rows();
        LabelColumn wakers = inquiry.profile.waits().label(LabelKeys.WAKER);
        LabelColumn idle = inquiry.profile.waits().label(LabelKeys.IDLE);
        long heldUp = 0;
        long bySpot = 0;
        for (int row = 0; row < rows.size(); row++) {
            if (!rows.isSample(row) && wakers.has(rows.sourceRow(row))) {
                heldUp += idle.has(rows.sourceRow(row)) ? 0 : rows.weight(row);
                bySpot += spot.holds(inquiry, rows.stack(row)) ? rows.weight(row) : 0;
            }
        }
        return inquiry.shareOfTime(heldUp) >= Findings.STANDS_OUT
                && inquiry.shareOfTime(bySpot) < (1 - NEARLY_ALL) * inquiry.shareOfSamples(spot.cost());
    }

    private static int childToward(StackTable stacks, int caller, int leaf) {
        int child = leaf;
        while (stacks.parent(child) != caller) {
            child = stacks.parent(child);
        }
        return child;
    }
}
