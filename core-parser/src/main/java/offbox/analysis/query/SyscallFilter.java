package offbox.analysis.query;

import java.util.Set;

/**
 * Which system calls count. It leaves samples and waits alone.
 *
 * @param names empty for all
 */
public record SyscallFilter(Set<String> names, DurationRange duration, boolean failedOnly) {
    public static final SyscallFilter ALL = new SyscallFilter(Set.of(), DurationRange.ALL, false);

    public SyscallFilter {
        names = Sets.sorted(names);
    }

    public SyscallFilter withNames(Set<String> names) {
        return new SyscallFilter(names, duration, failedOnly);
    }

    public SyscallFilter withDuration(DurationRange duration) {
        return new SyscallFilter(names, duration, failedOnly);
    }

    public SyscallFilter withFailedOnly(boolean failedOnly) {
        return new SyscallFilter(names, duration, failedOnly);
    }

    public boolean isAll() {
        return names.isEmpty() && duration.isAll() && !failedOnly;
    }
}
