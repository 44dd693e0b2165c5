package offbox.profile.causes;

import java.util.Set;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;

/** Finds the system call in which a thread was at some moment. */
public final class EnclosingCalls {
    public static final int NONE = TaskRows.NONE;
    private static final Set<String> SLEEPS =
            Set.of("nanosleep", "clock_nanosleep", "clock_nanosleep_time64", "restart_syscall");
    private static final Set<String> POLLS = Set.of(
            "poll",
            "ppoll",
            "ppoll_time64",
            "select",
            "_newselect",
            "pselect6",
            "pselect6_time64",
            "epoll_wait",
            "epoll_pwait",
            "epoll_pwait2");
    private final IntervalTable calls;
    private final TaskRows byTask;
    private final LabelColumn results;
    private final LabelColumn errors;
    private final LabelColumn targets;

    public EnclosingCalls(Profile profile) {
        calls = profile.syscalls();
        byTask = TaskRows.of(profile, calls);
        results = calls.label(LabelKeys.RESULT);
        errors = calls.label(LabelKeys.ERRNO);
        targets = calls.label(LabelKeys.TARGET);
    }
    /** A row of the profile's calls, or {@link #NONE}. */
    public int at(int thread, long time) {
        int call = byTask.latest(thread, time);
        return call != NONE && time <= calls.end(call) ? call : NONE;
    }
    /** Whether a call does nothing but let time pass. */
    public boolean isSleep(int call) {
        return SLEEPS.contains(calls.name(call)) || "timerfd".equals(targets.text(call));
    }
    /** Whether a call returned because its time was up. */
    public boolean endedByClock(int call) {
        return isSleep(call)
                || "ETIMEDOUT".equals(errors.text(call))
                || "EAGAIN".equals(errors.text(call))
                || (POLLS.contains(calls.name(call)) && results.has(call) && results.number(call) == 0);
    }
}
