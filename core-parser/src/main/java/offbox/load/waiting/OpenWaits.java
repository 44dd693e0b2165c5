package offbox.load.waiting;

import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;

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
        WaitReason kind = WaitReason.UNKNOWN;
        int stack = StackTable.NONE;
        long wokenAt = NEVER;
        int waker = LabelColumn.NONE;
        int wakerStack = StackTable.NONE;
    }

    private final WaitInputs inputs;
    private final Tasks tasks;
    private final State[] states;
    private final IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
    private int ended;
    private int endedUnseen;
    private int cutByLoss;

    OpenWaits(WaitInputs inputs) {
        this.inputs = inputs;
        tasks = inputs.tasks();
        states = new State[tasks.count()];
        for (int task = 0; task < states.length; task++) {
            long birth = tasks.birth(task);
            states[task] = new State();
            states[task].since = Math.max(birth, inputs.start());
            states[task].wokenAt = birth >= inputs.start() ? birth : NEVER;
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

    void leave(long time, int thread, int cpu, WaitReason kind, int stack) {
        running(thread);
        State state = states[tasks.of(thread)];
        state.waiting = tasks.isOneThread(thread);
        state.since = time;
        state.thread = thread;
        state.cpu = cpu;
        state.kind = kind;
        state.stack = stack;
        state.wokenAt = kind == WaitReason.PREEMPTED ? time : NEVER;
        state.waker = LabelColumn.NONE;
    }

    /** Of sched_waking and sched_wakeup for one wait, the first counts: only it runs in the waker. */
    void wake(long time, int thread, int waker, int wakerStack, boolean isBirth) {
        State state = states[tasks.of(thread)];
        if (isBirth && state.unseen) {
            state.since = time;
        } else if (state.wokenAt != NEVER) {
            return;
        }
        state.wokenAt = time;
        state.waker = waker;
        state.wakerStack = wakerStack;
    }

    void arrive(long time, int thread, int cpu) {
        State state = states[tasks.of(thread)];
        if (state.waiting) {
            ended++;
            add(state, time, Extent.WHOLE, cpu);
        } else if (state.unseen && tasks.isOneThread(thread) && time > state.since) {
            state.thread = thread;
            add(state, time, state.since > inputs.start() ? Extent.WHOLE : Extent.OPEN_AT_START, cpu);
        }
        state.waiting = false;
        state.unseen = false;
    }

    /**
     * Clips the waits that are still open.
     *
     * @param arrivalsRecorded otherwise a thread that seems to wait may long have been running again
     */
    IntervalTable finish(boolean arrivalsRecorded) {
        for (int task = 0; task < states.length; task++) {
            State state = states[task];
            if (!state.waiting || state.since >= Math.min(tasks.death(task), inputs.end())) {
                continue;
            }
            if (arrivalsRecorded && tasks.death(task) > inputs.end()) {
                add(state, inputs.end(), Extent.OPEN_AT_END, SampleTable.NO_CPU);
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
        long knownEnd = Math.min(end, inputs.losses().intactUntil(state.since));
        boolean cut = knownEnd < end;
        if (cut) {
            cutByLoss++;
        }
        if (knownEnd <= state.since) {
            return;
        }
        int row = waits.add(
                state.since,
                state.thread,
                state.cpu,
                state.kind.label(),
                inputs.stacks().ofWait(state.stack, state.kind));
        waits.end(row, cut ? Extent.OPEN_AT_END : extent, knownEnd - state.since);
        if (!cut) {
            waits.label(LabelKeys.WAKER).code(row, state.waker);
            if (state.waker != LabelColumn.NONE) {
                waits.label(LabelKeys.WAKER_STACK).code(row, state.wakerStack);
            }
            waits.label(LabelKeys.NEXT_CPU).code(row, nextCpu);
            if (state.wokenAt != NEVER) {
                waits.label(LabelKeys.RUN_QUEUE).number(row, end - state.wokenAt);
            }
        }
    }
}
