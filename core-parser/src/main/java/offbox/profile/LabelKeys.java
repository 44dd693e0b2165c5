package offbox.profile;

import static offbox.profile.IntervalKind.SPAN;
import static offbox.profile.IntervalKind.SYSCALL;
import static offbox.profile.IntervalKind.WAIT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import offbox.profile.LabelKey.Match;
import org.jspecify.annotations.Nullable;

/**
 * The labels that Offbox knows. A line here gives a label its filter, split, columns, hover text and place in the saved
 * profile. The first key of a kind of interval is its name; new ones go last, as they become the last columns of CSV.
 */
public final class LabelKeys {
    private static final List<LabelKey> ALL = new ArrayList<>();

    /** A number that has no name is "syscall_999". */
    public static final LabelKey SYSCALL_NAME = add(LabelKey.of("syscall", "System call", LabelKey.Type.TEXT, SYSCALL)
            .filteredBy("--syscall", Match.NAMES, "call", "Keep these system calls."));

    public static final LabelKey ARGUMENTS = add(LabelKey.of("args", "Arguments", LabelKey.Type.WORDS, SYSCALL));

    /** As the kernel returned it, so a failure is the negated error number. */
    public static final LabelKey RESULT = add(LabelKey.of("result", "Result", LabelKey.Type.NUMBER, SYSCALL));

    /** "ENOENT", if the call failed. */
    public static final LabelKey ERRNO = add(LabelKey.of("errno", "Error", LabelKey.Type.TEXT, SYSCALL)
            .filteredBy("--failed", Match.PRESENT, "calls", "Keep the system calls that failed."));

    /** The label of a {@link WaitReason}. */
    public static final LabelKey WAIT_REASON = add(LabelKey.of("reason", "Reason", LabelKey.Type.TEXT, WAIT));

    /** The thread that ran when this one was woken. */
    public static final LabelKey WAKER = add(LabelKey.of("waker", "Woken by", LabelKey.Type.THREAD, WAIT));

    /** The last part of a wait, in which the thread could run but had no CPU. */
    public static final LabelKey RUN_QUEUE =
            add(LabelKey.of("run-queue", "In the run queue", LabelKey.Type.DURATION, WAIT));

    public static final LabelKey NEXT_CPU = add(LabelKey.of("next-cpu", "Moved", LabelKey.Type.CPU, WAIT));

    /** The labels of a pprof profile's sample, as "key=value key=value". */
    public static final LabelKey LABEL = add(LabelKey.of("label", "Labels", LabelKey.Type.TEXT)
            .filteredBy(
                    "--label",
                    Match.PATTERN,
                    "label",
                    "Keep the samples of a pprof profile whose key=value labels match.")
            .splitting());

    /** Where the waker was when it ended the wait. */
    public static final LabelKey WAKER_STACK =
            add(LabelKey.of("waker-function", "Woken from", LabelKey.Type.STACK, WAIT));

    /** A span's function. Samples, calls and waits have it too, as that of the innermost span around them. */
    public static final LabelKey SPAN_NAME = add(LabelKey.of("span", "Span", LabelKey.Type.TEXT, SPAN)
            .filteredBy("--span", Match.NAMES, "in", "Keep the time that threads spend inside these spans.")
            .splitting());

    /** How many spans of its thread lie around a span. */
    public static final LabelKey SPAN_DEPTH = add(LabelKey.of("depth", "Depth", LabelKey.Type.NUMBER, SPAN));

    public static final LabelKey DESCRIPTOR = add(LabelKey.of("fd", "Descriptor", LabelKey.Type.NUMBER, SYSCALL));

    /** A path, "tcp 127.0.0.1:80", "pipe 7-8". */
    public static final LabelKey TARGET = add(LabelKey.of("target", "Target", LabelKey.Type.TEXT, SYSCALL, WAIT)
            .filteredBy(
                    "--target",
                    Match.PATTERN,
                    "target",
                    "Keep the system calls and waits on a file or socket that matches.")
            .splitting());

    /** The variable that holds a futex, as "catalog_lock" or "server+0x40"; without one, its address. */
    public static final LabelKey LOCK = add(LabelKey.of("lock", "Lock", LabelKey.Type.TEXT, WAIT, SYSCALL)
            .filteredBy(
                    "--lock",
                    Match.NAMES,
                    "lock",
                    "Keep the waits and system calls on these locks, by name or address.")
            .splitting());

    public static final LabelKey LOCK_ADDRESS =
            add(LabelKey.of("lock-address", "Address", LabelKey.Type.ADDRESS, WAIT));

    /** The label of a {@link LockKind}. */
    public static final LabelKey LOCK_KIND = add(LabelKey.of("lock-kind", "Kind of lock", LabelKey.Type.TEXT, WAIT));

    /** Only on a wait that delays nobody: "waiting for work" or "pausing". */
    public static final LabelKey IDLE = add(LabelKey.of("idle", "Idle", LabelKey.Type.TEXT, WAIT)
            .filteredBy("--no-idle", Match.ABSENT, "waits", "Set aside the waits of threads that have nothing to do."));

    /** On a hybrid CPU, perf's name for the kind of core: "cpu_core", "cpu_atom". */
    public static final LabelKey CORE_TYPE = add(LabelKey.of("core-type", "Core type", LabelKey.Type.TEXT)
            .filteredBy(
                    "--core-type", Match.NAMES, "core", "Keep the samples of these kinds of core, such as cpu_atom.")
            .splitting());

    /** What perf calls a sample's weight: for a memory access, the cycles that it took. */
    public static final LabelKey LATENCY = add(LabelKey.of("latency", "Latency in cycles", LabelKey.Type.NUMBER));

    /** Where a memory access found its data: "load L1 hit". */
    public static final LabelKey DATA_SOURCE = add(LabelKey.of("data-source", "Data source", LabelKey.Type.TEXT)
            .filteredBy(
                    "--data-source",
                    Match.PATTERN,
                    "source",
                    "Keep the memory accesses whose data source matches, such as RAM.")
            .splitting());

    public static final LabelKey DATA_ADDRESS = add(
            LabelKey.of("data-address", "Data address", LabelKey.Type.ADDRESS).splitting());

    private LabelKeys() {}

    public static List<LabelKey> all() {
        return Collections.unmodifiableList(ALL);
    }

    public static List<LabelKey> of(IntervalKind kind) {
        List<LabelKey> keys = new ArrayList<>();
        for (LabelKey key : ALL) {
            if (key.kinds().contains(kind)) {
                keys.add(key);
            }
        }
        return keys;
    }

    public static @Nullable LabelKey named(String name) {
        for (LabelKey key : ALL) {
            if (key.name().equals(name)) {
                return key;
            }
        }
        return null;
    }

    /** Unknown keys come after all others. */
    static int placeOf(LabelKey key) {
        return ALL.contains(key) ? ALL.indexOf(key) : ALL.size();
    }

    private static LabelKey add(LabelKey key) {
        ALL.add(key);
        return key;
    }
}
