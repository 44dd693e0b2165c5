package offbox.viewer.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.intervals.Callers;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/**
 * What is selected in all panes: a function, and perhaps the one place or event in which the user picked it.
 *
 * @param function an id of {@link FunctionTable}, or {@link #NOTHING}
 * @param path the way to a node of the top-down tree, or empty
 * @param stack an id of the profile's stacks, or {@link #NOTHING}
 * @param syscall a row of the profile's system calls, or {@link #NOTHING}
 * @param sample a row of the profile's samples, or {@link #NOTHING}
 */
public record Selection(int function, List<CallTree.Step> path, int stack, int syscall, int sample) {
    public static final int NOTHING = -1;
    public static final Selection NONE = ofFunction(NOTHING);

    public static Selection ofFunction(int function) {
        return new Selection(function, List.of(), NOTHING, NOTHING, NOTHING);
    }

    /** A node of the top-down tree selects its path too; a node of another tree only its function. */
    public static Selection ofNode(CallTree tree, int node) {
        List<CallTree.Step> path = tree instanceof TopDownTree ? tree.path(node) : List.of();
        return new Selection(tree.function(node), path, NOTHING, NOTHING, NOTHING);
    }

    /** Its function is the innermost that is real code, not the leaf that names a system call or a wait. */
    public static Selection ofStack(Profile profile, int stack) {
        return new Selection(innermostCode(profile.stacks(), stack), List.of(), stack, NOTHING, NOTHING);
    }

    public static Selection ofSyscall(Profile profile, int row) {
        int stack = profile.syscalls().stack(row);
        int caller = Callers.of(profile, row);
        return new Selection(
                caller != NOTHING ? caller : innermostCode(profile.stacks(), stack), List.of(), stack, row, NOTHING);
    }

    public static Selection ofSample(Profile profile, int row) {
        int stack = profile.samples().stack(row);
        return new Selection(innermostCode(profile.stacks(), stack), List.of(), stack, NOTHING, row);
    }

    /** The same event, with another function of its stack selected. */
    public Selection withFunction(int function) {
        return new Selection(function, path, stack, syscall, sample);
    }

    public boolean hasFunction() {
        return function != NOTHING;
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
        return new Selection(function, List.copyOf(steps.subList(0, end)), stack, syscall, sample);
    }

    private List<CallTree.Step> stepsOfStack(Analysis analysis) {
        StackTable stacks = analysis.profile().stacks();
        List<CallTree.Step> steps = new ArrayList<>();
        for (int at = stack; at != StackTable.NONE; at = stacks.parent(at)) {
            StackFrame frame = stacks.frame(at);
            if (!frame.inlined() || analysis.query().shape().inlined()) {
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
}
