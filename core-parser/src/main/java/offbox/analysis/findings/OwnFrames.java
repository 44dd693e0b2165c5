package offbox.analysis.findings;

import java.util.BitSet;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Function;
import offbox.profile.StackTable;
import offbox.tasks.Cancellation;

/** For each stack of a profile, its innermost frame of the user's own. */
final class OwnFrames {
    private enum Role {
        OWN,
        FOREIGN,
        HOLE,
        MARKER
    }

    private final StackTable stacks;
    private final int[] own;

    /** Beyond a gap, or in another thread's part of a critical path, the callers before it are not to blame. */
    OwnFrames(StackTable stacks, FunctionTable functions, BitSet foreign) {
        this.stacks = stacks;
        Role[] roles = stacks.frames().stream()
                .map(frame -> roleOf(frame.function(), functions, foreign))
                .toArray(Role[]::new);
        own = new int[stacks.size()];
        for (int stack = 0; stack < own.length; stack++) {
            Cancellation.checkAt(stack);
            Role role = roles[stacks.frameId(stack)];
            int parent = stacks.parent(stack);
            if (role == Role.OWN) {
                own[stack] = stack;
            } else if (parent == StackTable.NONE
                    || role == Role.HOLE
                    || (role == Role.FOREIGN && stacks.function(parent).namesInterval())) {
                own[stack] = StackTable.NONE;
            } else {
                own[stack] = own[parent];
            }
        }
    }

    private static Role roleOf(int function, FunctionTable functions, BitSet foreign) {
        if (!functions.isCode(function)) {
            return functions.isHole(function) ? Role.HOLE : Role.MARKER;
        }
        return foreign.get(function) || functions.get(function).equals(Function.UNKNOWN) ? Role.FOREIGN : Role.OWN;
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
