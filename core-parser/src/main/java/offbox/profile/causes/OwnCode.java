package offbox.profile.causes;

import java.util.List;
import java.util.regex.Pattern;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;

/** Tells the code that wanted a call, a wait or a lock from the kernel and the libraries that only pass it on. */
public final class OwnCode {
    private static final List<String> LIBRARIES = List.of(
            "libc.so",
            "libc-",
            "libc.musl",
            "ld-musl",
            "libpthread",
            "librt.",
            "librt-",
            "[vdso",
            "[uprobes",
            "libstdc++",
            "libc++",
            "libjvm.");
    /** By name, since these are compiled into the program: C linked statically, C++, Rust, Go and Java. */
    private static final Pattern RUNTIMES = Pattern.compile(
            "_*(GI_+)?(pthread_|gthread_|glibcxx_|libcpp_|lll_|futex_|new_sem_|(internal_)?syscall_cancel)|(futex_wait|syscall)$"
                    + "|<*(std|core|parking_lot(_core)?|lock_api|absl)::"
                    + "|(runtime|sync|syscall|internal/[\\w/]+)\\."
                    + "|(\\S+ )?L?(java[./]util[./]concurrent[./]locks[./]|(jdk[./]internal|sun)[./]misc[./]Unsafe|java[./]lang[./]Object\\b)");

    private static final Pattern LOCK_IN_NAME =
            Pattern.compile("(^|[_:.])((un)?lock|mutex)($|[_:.])|(Lock|Unlock|Mutex)($|[A-Z_:.])");

    private OwnCode() {}
    /** The part of a stack up to its innermost function of the program's; else of user space; else {@link StackTable#NONE}. */
    public static int partOf(Profile profile, int leaf) {
        StackTable stacks = profile.stacks();
        int innermost = StackTable.NONE;
        for (int stack = leaf; stack != StackTable.NONE; stack = stacks.parent(stack)) {
            Function function = stacks.function(stack);
            if (isOwn(profile, function)) {
                return stack;
            }
            if (innermost == StackTable.NONE && isUserCode(profile, function)) {
                innermost = stack;
            }
        }
        return innermost;
    }

    /** As {@link #partOf}, for a stack inside a futex call: a lock that the program made for itself is lock code too. */
    public static int partUsingLock(Profile profile, int leaf) {
        int part = partOf(profile, leaf);
        if (!isInOwnLock(profile, leaf)) {
            return part;
        }
        StackTable stacks = profile.stacks();
        int user = part;
        while (user != StackTable.NONE && namesLock(stacks.function(user))) {
            user = stacks.parent(user);
        }
        user = partOf(profile, user);
        return user == StackTable.NONE ? part : user;
    }

    /** Whether a function of the program's that is named as a lock's makes the futex call itself. */
    public static boolean isInOwnLock(Profile profile, int leaf) {
        StackTable stacks = profile.stacks();
        int stack = leaf;
        while (stack != StackTable.NONE
                && (!isUserCode(profile, stacks.function(stack))
                        || List.of("syscall", "futex", "futex_wait", "futex_wake")
                                .contains(stacks.function(stack).name()))) {
            stack = stacks.parent(stack);
        }
        return stack != StackTable.NONE && isOwn(profile, stacks.function(stack)) && namesLock(stacks.function(stack));
    }

    private static boolean namesLock(Function function) {
        return LOCK_IN_NAME.matcher(function.name()).find();
    }

    /** Whether it is neither a marker, nor in the kernel, nor in the C library or a language's own library. */
    public static boolean isOwn(Profile profile, Function function) {
        return isUserCode(profile, function)
                && !isInLibrary(profile, function)
                && !function.name().endsWith("@plt")
                && !RUNTIMES.matcher(function.name()).lookingAt();
    }

    /** Whether it is neither a marker nor in the kernel. */
    public static boolean isUserCode(Profile profile, Function function) {
        return (function.kind() == Function.Kind.NAMED || function.kind() == Function.Kind.UNNAMED)
                && (function.binary() == Function.NO_BINARY
                        || !profile.binaries().get(function.binary()).inKernel());
    }

    private static boolean isInLibrary(Profile profile, Function function) {
        if (function.binary() == Function.NO_BINARY) {
            return false;
        }
        String binary = profile.binaries().get(function.binary()).recorded().name();
        return LIBRARIES.stream().anyMatch(binary::startsWith);
    }
}
