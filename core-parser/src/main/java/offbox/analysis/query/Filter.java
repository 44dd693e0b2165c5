package offbox.analysis.query;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which rows count.
 *
 * @param cpus empty for all
 * @param focus a regular expression: keep the stacks in which it is found in some function's name
 * @param ignore a regular expression: drop the stacks in which it is found in some function's name
 */
public record Filter(
        ThreadFilter threads,
        Set<Integer> cpus,
        TimeRange time,
        SyscallFilter syscalls,
        @Nullable String focus,
        @Nullable String ignore) {
    public static final Filter NONE =
            new Filter(ThreadFilter.ALL, Set.of(), TimeRange.ALL, SyscallFilter.ALL, null, null);

    public Filter {
        cpus = Sets.sorted(cpus);
    }

    public Filter withThreads(ThreadFilter threads) {
        return new Filter(threads, cpus, time, syscalls, focus, ignore);
    }

    public Filter withCpus(Set<Integer> cpus) {
        return new Filter(threads, cpus, time, syscalls, focus, ignore);
    }

    public Filter withTime(TimeRange time) {
        return new Filter(threads, cpus, time, syscalls, focus, ignore);
    }

    public Filter withSyscalls(SyscallFilter syscalls) {
        return new Filter(threads, cpus, time, syscalls, focus, ignore);
    }

    public Filter withFocus(@Nullable String focus) {
        return new Filter(threads, cpus, time, syscalls, focus, ignore);
    }

    public Filter withIgnore(@Nullable String ignore) {
        return new Filter(threads, cpus, time, syscalls, focus, ignore);
    }
}
