package offbox.analysis.tree;

import java.util.BitSet;
import offbox.analysis.query.MyCode;
import offbox.profile.StackTable;

/** Follows a pass over all stacks, callers first, and tells which frames "just my code" leaves out. */
final class ForeignFrames {
    private final StackTable stacks;
    private final BitSet foreign;
    private final BitSet unfolded = new BitSet();
    /** By stack id plus one: whether the nearest function of the user's own is unfolded. */
    private final BitSet open = new BitSet();

    ForeignFrames(StackTable stacks, FunctionTable functions, MyCode myCode) {
        this.stacks = stacks;
        foreign = Ownership.foreign(functions, myCode);
        myCode.unfolded().forEach(function -> unfolded.or(functions.findAll(function)));
        open.set(0, unfolded.get(functions.otherCode()));
    }

    /** Takes each stack once, in order. A frame that another switch hides neither folds nor unfolds anything. */
    boolean hides(int stack, boolean alreadyHidden) {
        int function = stacks.frame(stack).function();
        boolean isForeign = foreign.get(function);
        boolean isOpen = (isForeign || alreadyHidden) ? open.get(stacks.parent(stack) + 1) : unfolded.get(function);
        open.set(stack + 1, isOpen);
        return isForeign && !isOpen;
    }
}
