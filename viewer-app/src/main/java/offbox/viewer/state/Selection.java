package offbox.viewer.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import offbox.analysis.Analysis;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.CodeKind;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/**
 * What is selected in all panes: a function, and perhaps the one place or event in which the user picked it.
 *
 * @param function an id of {@link FunctionTable}, or {@link #NOTHING}
 * @param path the way to a node of the top-down tree, or empty
 * @param stack an id of the profile's stacks, or {@link #NOTHING}
 * @param interval the system call, wait or other interval that was picked
 * @param sample a row of the profile's samples, or {@link #NOTHING}
 * @param stretch what was picked, if that is neither an interval nor a sample
 */
public record Selection(
        int function,
        List<CallTree.Step> path,
        int stack,
        @Nullable Interval interval,
        int sample,
        @Nullable Stretch stretch) {
    /** A while in which one of the profile's threads ran. */
    public record Stretch(int thread, TimeRange range) {}

    /** A row of the profile's table of this kind. */
    public record Interval(IntervalKind kind, int row) {}

    public static final int NOTHING = -1;
    public static final Selection NONE = ofFunction(NOTHING);

    public static Selection ofFunction(int function) {
        return ofPath(function, List.of());
    }

    public static Selection ofPath(int function, List<CallTree.Step> path) {
        return new Selection(function, path, NOTHING, null, NOTHING, null);
    }

    /** A node of the top-down tree selects its path too; a node of another tree only its function. */
    public static Selection ofNode(CallTree tree, int node) {
        return ofPath(tree.function(node), tree.isTopDown() ? tree.path(node) : List.of());
    }

    /** Its function is the innermost that is real code, not the leaf that names a system call or a wait. */
    public static Selection ofStack(Profile profile, int stack) {
        return new Selection(innermostCode(profile.stacks(), stack), List.of(), stack, null, NOTHING, null);
    }

    /** Its function is the one that made the call or waited. */
    public static Selection ofInterval(Profile profile, IntervalKind kind, int row) {
        int stack = profile.intervals(kind).stack(row);
        return new Selection(caller(profile, stack), List.of(), stack, new Interval(kind, row), NOTHING, null);
    }

    /** Its function is the innermost of the program's own. */
    public static Selection ofCaller(Profile profile, int stack, @Nullable Stretch stretch) {
        return new Selection(caller(profile, stack), List.of(), stack, null, NOTHING, stretch);
    }

    public static Selection ofSample(Profile profile, int row) {
        int stack = profile.samples().stack(row);
        return new Selection(innermostCode(profile.stacks(), stack), List.of(), stack, null, row, null);
    }

    /** The same event, with another function of its stack selected. */
    public Selection withFunction(int function) {
        return new Selection(function, path, stack, interval, sample, stretch);
    }

    public boolean hasFunction() {
        return function != NOTHING;
    }

    /** Whether both picked the same interval or stretch, whichever function of its stack they select. */
    boolean isOfSameEvent(Selection other) {
        return Objects.equals(interval, other.interval) && Objects.equals(stretch, other.stretch);
    }

    /** {@link #NOTHING} unless an interval of this kind is selected. */
    public int row(IntervalKind kind) {
        return interval != null && interval.kind() == kind ? interval.row() : NOTHING;
    }

    /** The thread of the selected interval, stretch or sample, as an index into the profile's; else {@link #NOTHING}. */
    public int thread(Profile profile) {
        if (interval != null) {
            return profile.intervals(interval.kind()).thread(interval.row());
        }
        if (stretch != null) {
            return stretch.thread();
        }
        return sample == NOTHING ? NOTHING : profile.samples().thread(sample);
    }

    /** The time of the selected interval or stretch, which is never empty; null if none is selected. */
    public @Nullable TimeRange range(Profile profile) {
        if (interval == null) {
            return stretch == null ? null : stretch.range();
        }
        IntervalTable table = profile.intervals(interval.kind());
        long start = table.start(interval.row());
        return TimeRange.onClock(profile, start, Math.max(start + 1, table.end(interval.row())));
    }

    /** With a path that leads along its stack or its present path as far as its function. */
    Selection withPathToFunction(Analysis analysis) {
        if (!hasFunction()) {
            return this;
        }
        FunctionRef wanted = analysis.functions().ref(function);
        List<CallTree.Step> steps = stack == NOTHING ? path : stepsOfStack(analysis);
        int end = steps.size();
        while (end > 0
                && !new FunctionRef(
                                steps.get(end - 1).name(), steps.get(end - 1).binary())
                        .equals(wanted)) {
            end--;
        }
        return new Selection(function, List.copyOf(steps.subList(0, end)), stack, interval, sample, stretch);
    }

    private List<CallTree.Step> stepsOfStack(Analysis analysis) {
        StackTable stacks = analysis.profile().stacks();
        List<CallTree.Step> steps = new ArrayList<>();
        boolean hidesRuntime = false;
        for (int at = stack; at != StackTable.NONE && !analysis.query().shape().runtime(); at = stacks.parent(at)) {
            hidesRuntime |= analysis.functions().kind(stacks.frame(at).function()) == CodeKind.MANAGED;
        }
        for (int at = stack; at != StackTable.NONE; at = stacks.parent(at)) {
            StackFrame frame = stacks.frame(at);
            boolean hidden = hidesRuntime && analysis.functions().kind(frame.function()) == CodeKind.RUNTIME;
            if (!hidden && (!frame.inlined() || analysis.query().shape().inlined())) {
                FunctionRef ref = analysis.functions().ref(frame.function());
                steps.add(new CallTree.Step(ref.name(), ref.binary(), frame.inlined()));
            }
        }
        Collections.reverse(steps);
        return steps;
    }

    private static int innermostCode(StackTable stacks, int stack) {
        for (int at = stack; at != StackTable.NONE; at = stacks.parent(at)) {
            Function.Kind kind = stacks.function(at).kind();
            if (kind == Function.Kind.NAMED || kind == Function.Kind.UNNAMED) {
                return stacks.frame(at).function();
            }
        }
        return stack == StackTable.NONE ? NOTHING : stacks.frame(stack).function();
    }

    private static int caller(Profile profile, int stack) {
        int caller = CodePlace.of(profile, stack).function();
        return caller != NOTHING ? caller : innermostCode(profile.stacks(), stack);
    }
}
