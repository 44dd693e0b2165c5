package offbox.load.waiting;

import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import offbox.profile.WaitTable;
import offbox.profile.WaitTable.Extent;
import offbox.profile.WaitTable.Kind;

/** Follows each thread off the CPU and back, whichever records tell of it. */
final class OpenWaits {
    private static final long NEVER = Long.MIN_VALUE;

    private static final class State {
        /** Nothing has been seen of the task yet, so it has waited since the start. */
        boolean unseen = true;

        boolean waiting;
        long since;
        int thread;
        int cpu = SampleTable.NO_CPU;
        Kind kind = Kind.UNKNOWN;
        int stack = StackTable.NONE;
        long wokenAt = NEVER;
        int waker = WaitTable.NO_WAKER;
    }

    private final WaitInputs evidence;
    private final Tasks tasks;
    private final State[] states;
    private final WaitList waits = new WaitList();
    private int ended;
    private int endedUnseen;
    private int cutByLoss;

    OpenWaits(WaitInputs evidence) {
        this.evidence = evidence;
        tasks = evidence.tasks();
        states = new State[tasks.count()];
        for (int task = 0; task < states.length; task++) {
            long birth = tasks.birth(task);
            states[task] = new State();
            states[task].since = Math.max(birth, evidence.start());
            states[task].wokenAt = birth >= evidence.start() ? birth : NEVER;
        }
    }

    /** The thread is on a CPU, so a wait that is still open has ended unseen. */
    void running(int thread) {
        State state = states[tasks.of(thread)];
        if (state.waiting) {
            endedUnseen++;
        }
        state.waiting = false;
        state.unseen = false;
    }

    void leave(long time, int thread, int cpu, Kind kind, int stack) {
        running(thread);
        State state = states[tasks.of(thread)];
        state.waiting = tasks.isOneThread(thread);
        state.since = time;
        state.thread = thread;
        state.cpu = cpu;
        state.kind = kind;
        state.stack = stack;
        state.wokenAt = kind == Kind.PREEMPTED ? time : NEVER;
        state.waker = WaitTable.NO_WAKER;
    }

    /** Of sched_waking and sched_wakeup for one wait, the first counts: only it runs in the waker. */
    void wake(long time, int thread, int waker, boolean isBirth) {
        State state = states[tasks.of(thread)];
        if (isBirth && state.unseen) {
            state.since = time;
        } else if (state.wokenAt != NEVER) {
            return;
        }
        state.wokenAt = time;
        state.waker = waker;
    }

    void arrive(long time, int thread, int cpu) {
        State state = states[tasks.of(thread)];
        if (state.waiting) {
            ended++;
            add(state, time, Extent.WHOLE, cpu);
        } else if (state.unseen && tasks.isOneThread(thread) && time > state.since) {
            state.thread = thread;
            add(state, time, state.since > evidence.start() ? Extent.WHOLE : Extent.OPEN_AT_START, cpu);
        }
        state.waiting = false;
        state.unseen = false;
    }

    /**
     * Clips the waits that are still open.
     *
     * @param arrivalsRecorded otherwise a thread that seems to wait may long have been running again
     */
    WaitTable finish(boolean arrivalsRecorded) {
        for (int task = 0; task < states.length; task++) {
            State state = states[task];
            if (!state.waiting || state.since >= Math.min(tasks.death(task), evidence.end())) {
                continue;
            }
            if (arrivalsRecorded && tasks.death(task) > evidence.end()) {
                add(state, evidence.end(), Extent.OPEN_AT_END, SampleTable.NO_CPU);
            } else {
                endedUnseen++;
            }
        }
        return waits.build();
    }

    int ended() {
        return ended;
    }

    int endedUnseen() {
        return endedUnseen;
    }

    int cutByLoss() {
        return cutByLoss;
    }

    private void add(State state, long end, Extent extent, int nextCpu) {
        long knownEnd = Math.min(end, evidence.losses().intactUntil(state.since));
        boolean cut = knownEnd < end;
        if (cut) {
            cutByLoss++;
        }
        if (knownEnd <= state.since) {
            return;
        }
        WaitTable.Builder row = waits.add(
                state.since,
                knownEnd - state.since,
                state.thread,
                state.cpu,
                state.kind,
                cut ? Extent.OPEN_AT_END : extent,
                evidence.stacks().ofWait(state.stack, state.kind));
        if (!cut) {
            row.resumed(state.waker, state.wokenAt == NEVER ? WaitTable.NO_DELAY : end - state.wokenAt, nextCpu);
        }
    }
}
