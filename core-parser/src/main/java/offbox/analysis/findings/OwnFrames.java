package offbox.analysis.findings;

import java.util.BitSet;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Function;
import offbox.profile.StackTable;
import offbox.tasks.Cancellation;

/** For each stack of a profile, its innermost frame of the user's own. */
final class OwnFrames {
    private final StackTable stacks;
    private final int[] own;

    /** Beyond a gap, or in another thread's part of a critical path, the callers before it are not to blame. */
    OwnFrames(StackTable stacks, FunctionTable functions, BitSet foreign) {
        this.stacks = stacks;
        own = new int[stacks.size()];
        for (int stack = 0; stack < own.length; stack++) {
            Cancellation.checkAt(stack);
            int function = stacks.frame(stack).function();
            int parent = stacks.parent(stack);
            if (functions.isCode(function)
                    && !foreign.get(function)
                    && !functions.get(function).equals(Function.UNKNOWN)) {
                own[stack] = stack;
            } else if (parent == StackTable.NONE
                    || functions.isHole(function)
                    || (functions.isCode(function) && stacks.function(parent).namesInterval())) {
                own[stack] = StackTable.NONE;
            } else {
                own[stack] = own[parent];
            }
        }
    }

    /** The stack that ends in that frame, or {@link StackTable#NONE}. */
    int of(int stack) {
        return stack == StackTable.NONE ? stack : own[stack];
    }

    /** That frame's function, or {@link FunctionTable#NONE}. */
    int function(int stack) {
        return of(stack) == StackTable.NONE
                ? FunctionTable.NONE
                : stacks.frame(of(stack)).function();
    }
}
