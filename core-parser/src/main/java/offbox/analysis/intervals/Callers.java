package offbox.analysis.intervals;

import java.util.List;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;

/** Finds the code that made a system call or waited. The C library and the kernel only pass it on. */
public final class Callers {
    public static final int NONE = -1;

    private static final List<String> WRAPPERS =
            List.of("libc.so", "libc-", "libc.musl", "ld-musl", "libpthread", "librt.", "librt-", "[vdso");

    private Callers() {}

    /** The innermost function of a stack that {@link #isOwnCode is the program's}; else the innermost in user space; else {@link #NONE}. */
    public static int ofStack(Profile profile, int leaf) {
        StackTable stacks = profile.stacks();
        int innermost = NONE;
        for (int stack = leaf; stack != StackTable.NONE; stack = stacks.parent(stack)) {
            Function function = stacks.function(stack);
            if (isOwnCode(profile, function)) {
                return stacks.frame(stack).function();
            }
            if (innermost == NONE && isUserCode(profile, function)) {
                innermost = stacks.frame(stack).function();
            }
        }
        return innermost;
    }

    /** Whether it is neither a marker, nor in the kernel, nor in the C library. */
    public static boolean isOwnCode(Profile profile, Function function) {
        return isUserCode(profile, function) && !isWrapper(profile, function);
    }

    private static boolean isUserCode(Profile profile, Function function) {
        return (function.kind() == Function.Kind.NAMED || function.kind() == Function.Kind.UNNAMED)
                && (function.binary() == Function.NO_BINARY
                        || !profile.binaries().get(function.binary()).inKernel());
    }

    private static boolean isWrapper(Profile profile, Function function) {
        if (function.binary() == Function.NO_BINARY) {
            return false;
        }
        String binary = profile.binaries().get(function.binary()).recorded().name();
        return WRAPPERS.stream().anyMatch(binary::startsWith);
    }
}
