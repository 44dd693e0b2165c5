package offbox.analysis.findings;

import java.util.BitSet;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.intervals.CodePlaces;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Filter;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Measure;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.StackSums;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.Ownership;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** What all finders start from: the profile's sums, whose code is whose, and one scale for their shares. */
final class Inquiry {
    /** With less of the cost under code of the user's own, all code is spoken of alike. */
    private static final double LEAST_OWN_SHARE = 0.05;

    final Analyzer analyzer;
    final Profile profile;
    final StackTable stacks;
    /** The samples of the default cost; null if the recording has only traced events. */
    final @Nullable SelectedRows samples;
    /** Shows the user's own code. */
    final Query query;

    final OwnFrames own;
    private final CodePlaces places;
    /** What the share of a wait or a system call is a part of, in nanoseconds. */
    private final long time;
    /** The part of {@link #time} that threads were on a CPU. */
    private final double running;

    Inquiry(Analyzer analyzer, MyCode myCode) {
        this.analyzer = analyzer;
        profile = analyzer.profile();
        stacks = profile.stacks();
        samples = sampled(analyzer);
        places = new CodePlaces(profile);
        FunctionTable functions = analyzer.functions();
        OwnFrames mine = new OwnFrames(stacks, functions, Ownership.foreign(functions, myCode));
        boolean hasOwnCode =
                samples == null || costUnder(mine, samples) >= LEAST_OWN_SHARE * (double) samples.totalWeight();
        own = hasOwnCode ? mine : new OwnFrames(stacks, functions, new BitSet());
        query = Query.DEFAULT.withShape(Shape.DEFAULT.withMyCode(hasOwnCode ? myCode : null));
        long held = total(withoutIdle(CostKind.OFF_CPU));
        long active = Math.max(held, total(withoutIdle(CostKind.WALL)));
        time = hasWaits() ? active : profile.endNanos() - profile.startNanos();
        running = active > held ? Units.share(active - held, active) : 1;
    }

    private static @Nullable SelectedRows sampled(Analyzer analyzer) {
        Measure measure = analyzer.measures().resolve(Query.DEFAULT);
        boolean isSampled = !measure.cost().ofIntervals()
                && measure.event() != Measure.NO_EVENT
                && analyzer.profile().events().get(measure.event()).kind() != Event.Kind.TRACEPOINT;
        return isSampled ? analyzer.analyze(Query.DEFAULT).rows() : null;
    }

    private long costUnder(OwnFrames frames, SelectedRows rows) {
        StackSums sums = rows.byStack();
        long cost = 0;
        for (int stack = 0; stack < stacks.size(); stack++) {
            cost += frames.of(stack) == StackTable.NONE ? 0 : sums.weight(stack);
        }
        return cost;
    }

    private long total(Query asked) {
        return can(asked) ? analyzer.rows(asked.withShape(Shape.DEFAULT)).totalWeight() : 0;
    }

    boolean can(Query asked) {
        return analyzer.measures().refusal(asked) == null;
    }

    boolean hasWaits() {
        return profile.waits().size() > 0;
    }

    Query withoutIdle(CostKind cost) {
        return query.withCost(cost).withFilter(Filter.NONE.withoutIdle(true));
    }

    /** What shares are shares of, for a heading. */
    String basis() {
        if (hasWaits()) {
            return "the time that threads worked or were held up";
        }
        return samples == null ? "the recording's duration" : costName(samples.measure());
    }

    /** Of a part of {@link #samples}. */
    double shareOfSamples(long cost) {
        return samples == null ? 0 : running * Units.share(cost, samples.totalWeight());
    }

    /** Of waits or system calls. Several threads can be in calls for longer than a recording lasts. */
    double shareOfTime(long nanos) {
        return Math.min(1, Units.share(nanos, time));
    }

    /** "64.0 % of the CPU time (2.23 s)" */
    String amount(SelectedRows rows, long cost) {
        Measure measure = rows.measure();
        return Units.percent(cost, rows.totalWeight()) + " of " + costName(measure) + " ("
                + (measure.isTime() ? measure.format(cost) : measure.describe(cost)) + ")";
    }

    private String costName(Measure measure) {
        boolean isClock = profile.events().get(measure.event()).kind() == Event.Kind.CLOCK;
        return isClock
                ? "the CPU time"
                : "the "
                        + (measure.unit().equals("events")
                                ? measure.label()
                                : measure.isTime() ? "time" : measure.unit());
    }

    String name(int function) {
        return analyzer.functions().get(function).name();
    }

    /** Where in the user's own code a stack ends. */
    CodePlace place(int stack) {
        return places.endOf(own.of(stack));
    }

    PathEnds ends() {
        return PathEnds.of(analyzer, query.shape().myCode());
    }

    @Nullable
    FunctionRef ref(int function) {
        return function == FunctionTable.NONE ? null : analyzer.functions().ref(function);
    }

    /** " in parse_row", or nothing if there is no such function. */
    String in(int function) {
        return function == FunctionTable.NONE ? "" : " in " + name(function);
    }
}
