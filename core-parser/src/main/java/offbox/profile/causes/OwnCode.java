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
                    + "|<*(std|core|parking_lot(_core)?|lock_api)::"
                    + "|(runtime|sync|syscall|internal/[\\w/]+)\\."
                    + "|(\\S+ )?L?(java[./]util[./]concurrent[./]locks[./]|(jdk[./]internal|sun)[./]misc[./]Unsafe|java[./]lang[./]Object\\b)");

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
    /** Whether it is neither a marker, nor in the kernel, nor in the C library or a language's own library. */
    public static boolean isOwn(Profile profile, Function function) {
        return isUserCode(profile, function)
                && !isInLibrary(profile, function)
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
