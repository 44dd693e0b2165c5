package offbox.load.waiting;

import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.WaitReason;
import offbox.profile.causes.EnclosingCalls;

/**
 * Finds who ended the waits for a thread's or a child's end. perf lets go of a dying thread before that wakes anybody, so
 * only a recording of the whole machine has these wake-ups.
 */
final class ExitWakers {

    private ExitWakers() {}
    /** The profile's waits, with those wakers added. */
    static IntervalTable addTo(Profile profile, Tasks tasks) {
        IntervalTable waits = profile.waits();
        LabelColumn known = waits.label(LabelKeys.WAKER);
        LabelColumn runQueue = waits.label(LabelKeys.RUN_QUEUE);
        if (profile.syscalls().size() == 0
                || profile.events().stream().noneMatch(event -> event.name().contains("sched_wak"))) {
            return waits;
        }
        NavigableMap<Long, Integer> deaths = new TreeMap<>();
        for (int thread = 0; thread < profile.threads().size(); thread++) {
            deaths.put(tasks.death(tasks.of(thread)), thread);
        }
        EnclosingCalls calls = new EnclosingCalls(profile);

        LabelColumn.Builder wakers = new LabelColumn.Builder(LabelKeys.WAKER);
        for (int wait = 0; wait < waits.size(); wait++) {
            wakers.code(wait, known.code(wait));
            boolean unwoken = !runQueue.has(wait)
                    && waits.extent(wait) == Extent.WHOLE
                    && WaitReason.of(waits, wait) == WaitReason.SLEEPING;
            int call = unwoken ? calls.at(waits.thread(wait), waits.start(wait)) : EnclosingCalls.NONE;
            if (call != EnclosingCalls.NONE && !calls.endedByClock(call)) {
                Collection<Integer> died = deaths.subMap(waits.start(wait), false, waits.end(wait), true)
                        .descendingMap()
                        .values();
                wakers.code(
                        wait,
                        died.stream()
                                .filter(awaitedBy(profile, call))
                                .findFirst()
                                .orElse(LabelColumn.NONE));
            }
        }
        return waits.with(wakers.build());
    }

    private static Predicate<Integer> awaitedBy(Profile profile, int call) {
        IntervalTable calls = profile.syscalls();
        int pid = profile.threads().get(calls.thread(call)).pid();
        LabelColumn arguments = calls.label(LabelKeys.ARGUMENTS);
        Predicate<RecordedThread> test = switch (calls.name(call)) {
            case "wait4", "waitpid" ->
                dead -> dead.tid() == calls.label(LabelKeys.RESULT).number(call);
            case "waitid", "rt_sigsuspend" -> dead -> dead.tid() == dead.pid() && dead.parentPid() == pid;
            // The word that pthread_join waits on holds the other thread's tid.
            case "futex", "futex_time64" ->
                dead -> dead.pid() == pid
                        && arguments.wordCount(call) > 2
                        && dead.tid() == (int) arguments.word(call, 2);
            default -> dead -> false;
        };
        return thread -> test.test(profile.threads().get(thread));
    }
}
