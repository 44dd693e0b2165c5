package offbox.analysis.intervals;

import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.profile.causes.OwnCode;

/** Finds the code that made a system call or waited. Libraries and the kernel only pass it on. */
public final class Callers {
    public static final int NONE = -1;

    private Callers() {}
    /** The function at the end of a stack's {@link OwnCode#partOf own part}, or {@link #NONE}. */
    public static int ofStack(Profile profile, int leaf) {
        int stack = OwnCode.partOf(profile, leaf);
        return stack == StackTable.NONE ? NONE : profile.stacks().frame(stack).function();
    }
    /** The name of that function, or "". */
    public static String nameOf(Profile profile, int leaf) {
        int function = ofStack(profile, leaf);
        return function == NONE
                ? ""
                : profile.stacks().functions().get(function).name();
    }

    public static boolean isOwnCode(Profile profile, Function function) {
        return OwnCode.isOwn(profile, function);
    }
}
