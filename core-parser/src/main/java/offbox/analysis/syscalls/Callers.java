package offbox.analysis.syscalls;

import java.util.List;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;

/** Finds the code that made a system call. The C library only passes it on. */
public final class Callers {
    public static final int NONE = -1;

    private static final List<String> WRAPPERS =
            List.of("libc.so", "libc-", "libc.musl", "ld-musl", "libpthread", "librt.", "librt-", "[vdso");

    private Callers() {}

    /** The innermost function of a call's stack outside the C library; else the innermost; else {@link #NONE}. */
    public static int of(Profile profile, int row) {
        StackTable stacks = profile.stacks();
        int innermost = NONE;
        for (int stack = profile.syscalls().stack(row); stack != StackTable.NONE; stack = stacks.parent(stack)) {
            Function function = stacks.function(stack);
            if (function.kind() == Function.Kind.NAMED || function.kind() == Function.Kind.UNNAMED) {
                if (!isWrapper(profile, function)) {
                    return stacks.frame(stack).function();
                }
                innermost = innermost == NONE ? stacks.frame(stack).function() : innermost;
            }
        }
        return innermost;
    }

    private static boolean isWrapper(Profile profile, Function function) {
        if (function.binary() == Function.NO_BINARY) {
            return false;
        }
        String binary = profile.binaries().get(function.binary()).recorded().name();
        return WRAPPERS.stream().anyMatch(binary::startsWith);
    }
}
