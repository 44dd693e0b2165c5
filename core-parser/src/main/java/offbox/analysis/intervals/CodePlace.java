package offbox.analysis.intervals;

import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.profile.causes.OwnCode;

/**
 * Where in the program's own code a thread was. A helper that is inlined in many places tells little, so it is named
 * together with the function that it was inlined into.
 *
 * @param function that outer function, or {@link Callers#NONE}
 * @param name "throttle_upload > rest", or just a function's name; "" if there is none
 */
public record CodePlace(int function, String name) {
    private static final CodePlace NOWHERE = new CodePlace(Callers.NONE, "");

    public static CodePlace of(Profile profile, int leaf) {
        return endOf(profile, OwnCode.partOf(profile, leaf));
    }

    /** Of a stack that already ends in the program's own code. */
    public static CodePlace endOf(Profile profile, int own) {
        if (own == StackTable.NONE) {
            return NOWHERE;
        }
        StackTable stacks = profile.stacks();
        int outer = own;
        for (int at = own; stacks.frame(at).inlined() && stacks.parent(at) != StackTable.NONE; ) {
            at = stacks.parent(at);
            outer = OwnCode.isOwn(profile, stacks.function(at)) ? at : outer;
        }
        String inner = stacks.function(own).name();
        String around = stacks.function(outer).name();
        return new CodePlace(stacks.frame(outer).function(), around.equals(inner) ? inner : around + " > " + inner);
    }
}
