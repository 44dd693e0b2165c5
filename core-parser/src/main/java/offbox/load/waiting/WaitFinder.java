package offbox.load.waiting;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.load.waiting.SchedulerEvent.Switch;
import offbox.load.waiting.SchedulerEvent.Wakeup;
import offbox.perfdata.tracing.Field;
import offbox.profile.Event;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;
import org.jspecify.annotations.Nullable;

/**
 * Finds the waits of a recording. Switch records give their times where there are any, and the sample that a thread
 * leaves just before gives its stack and state; otherwise sched_switch samples give both.
 */
final class WaitFinder {
    private static final int NONE = -1;
    /** A system-wide recording misses an arrival now and then; one of a single process misses most. */
    private static final int ARRIVALS_SEEN_FOR_EACH_MISSED = 10;

    private final WaitInputs inputs;
    private final SampleTable samples;
    private final ContextSwitches switches;
    private final IntervalTable calls;
    private final @Nullable SchedulerEvent[] events;
    private final Tasks tasks;
    private final Payloads payloads;
    private final OpenWaits waits;
    private final LoopbackDelivery loopback;
    /** Inside a container, samples count tids differently from the fields of tracepoints. */
    private final Int2IntOpenHashMap threadOfHostTid = new Int2IntOpenHashMap();

    private final int[] departureSamples;
    private final WaitReason[] departureKinds;
    private final int[] latestCalls;
    private int nextCall;

    private WaitFinder(
            WaitInputs inputs, ContextSwitches switches, IntervalTable calls, @Nullable SchedulerEvent[] events) {
        this.inputs = inputs;
        this.switches = switches;
        this.calls = calls;
        this.events = events;
        samples = inputs.profile().samples();
        tasks = inputs.tasks();
        payloads = new Payloads(inputs.profile());
        waits = new OpenWaits(inputs);
        loopback = new LoopbackDelivery(inputs.profile().stacks(), calls);
        threadOfHostTid.defaultReturnValue(NONE);
        departureSamples = new int[tasks.count()];
        Arrays.fill(departureSamples, NONE);
        latestCalls = departureSamples.clone();
        departureKinds = new WaitReason[tasks.count()];
    }

    static IntervalTable find(
            WaitInputs inputs, ContextSwitches switches, IntervalTable calls, List<Diagnostic> diagnostics) {
        List<Event> recorded = inputs.profile().events();
        @Nullable SchedulerEvent[] events = new SchedulerEvent[recorded.size()];
        boolean traced = false;
        boolean measuredByBpf = false;
        for (int i = 0; i < events.length; i++) {
            SchedulerEvent event =
                    SchedulerEvent.of(recorded.get(i), inputs.formats().get(i));
            events[i] = traced && event instanceof Switch ? null : event;
            traced |= event instanceof Switch;
            measuredByBpf |= recorded.get(i).kind() == Event.Kind.OFF_CPU;
        }
        // Each wait must count once, so one source serves: the one that says the most.
        if (measuredByBpf && !(traced && switches.size() > 0)) {
            return OffCpuSamples.waits(inputs);
        }
        return traced || switches.size() > 0
                ? new WaitFinder(inputs, switches, calls, events).findAll(diagnostics)
                : IntervalTable.empty(IntervalKind.WAIT);
    }

    private IntervalTable findAll(List<Diagnostic> diagnostics) {
        learnHostTids();
        int sample = 0;
        for (int record = 0; record < switches.size(); record++) {
            while (sample < samples.size() && samples.time(sample) <= switches.time(record)) {
                takeSample(sample++);
            }
            takeSwitch(record);
        }
        while (sample < samples.size()) {
            takeSample(sample++);
        }
        boolean arrivalsRecorded = switches.size() > 0
                || (waits.ended() > 0 && waits.ended() / ARRIVALS_SEEN_FOR_EACH_MISSED >= waits.endedUnseen());
        IntervalTable table = waits.finish(arrivalsRecorded);
        WaitingNotes.addForWaits(diagnostics, arrivalsRecorded, waits.endedUnseen(), waits.cutByLoss());
        return table;
    }

    /** A thread can be woken, or arrive, before its own first sample. Going backwards leaves a tid its first owner. */
    private void learnHostTids() {
        @Nullable Field[] hostTids = new Field[events.length];
        for (int i = 0; i < hostTids.length; i++) {
            hostTids[i] = events[i] == null ? null : inputs.formats().get(i).integer("common_pid");
        }
        for (int sample = samples.size() - 1; sample >= 0; sample--) {
            Field hostTid = hostTids[samples.event(sample)];
            if (hostTid != null
                    && tasks.isOneThread(samples.thread(sample))
                    && payloads.moveTo(sample, hostTid.end())) {
                threadOfHostTid.put((int) payloads.read(hostTid), samples.thread(sample));
            }
        }
    }

    private void takeSample(int sample) {
        SchedulerEvent event = events[samples.event(sample)];
        int thread = samples.thread(sample);
        if (event == null || !payloads.moveTo(sample, event.size())) {
            return;
        }
        if (event instanceof Wakeup wakeup) {
            takeWakeup(sample, wakeup);
        } else if (event instanceof Switch change) {
            takeTracedSwitch(sample, change);
        } else if (departureSamples[tasks.of(thread)] == NONE) {
            departureSamples[tasks.of(thread)] = sample;
            departureKinds[tasks.of(thread)] = WaitReason.UNKNOWN;
        }
    }

    private void takeWakeup(int sample, Wakeup wakeup) {
        int woken = threadOfHostTid.get((int) payloads.read(wakeup.woken()));
        if (woken == NONE) {
            return;
        }
        int waker = samples.thread(sample);
        long time = samples.time(sample);
        long flags = payloads.read(wakeup.flags());
        boolean byThread = tasks.isOneThread(waker)
                && tasks.of(waker) != tasks.of(woken)
                && (!Wakeup.inInterrupt(flags)
                        || (Wakeup.inSoftInterruptAlone(flags)
                                && loopback.delivers(samples.stack(sample), callAt(time, tasks.of(waker)))));
        waits.wake(
                time,
                woken,
                byThread ? waker : LabelColumn.NONE,
                byThread ? stackAt(sample, waker) : StackTable.NONE,
                wakeup.isBirth());
    }

    private void takeTracedSwitch(int sample, Switch change) {
        int thread = samples.thread(sample);
        int hostTid = (int) payloads.read(change.previous());
        WaitReason kind = change.kindOf(payloads.read(change.state()));
        if (kind != null && tasks.isOneThread(thread)) {
            threadOfHostTid.put(hostTid, thread);
        } else {
            threadOfHostTid.remove(hostTid);
        }
        if (switches.size() > 0) {
            departureSamples[tasks.of(thread)] = sample;
            departureKinds[tasks.of(thread)] = kind == null ? WaitReason.UNKNOWN : kind;
            return;
        }
        // A sample that stands for several switches hides arrivals and departures.
        if (kind == null || samples.period(sample) > 1) {
            waits.running(thread);
        } else {
            waits.leave(samples.time(sample), thread, samples.cpu(sample), kind, stackAt(sample, thread));
        }
        int next = threadOfHostTid.get((int) payloads.read(change.next()));
        if (next != NONE && samples.period(sample) <= 1) {
            waits.arrive(samples.time(sample), next, samples.cpu(sample));
        }
    }

    private void takeSwitch(int record) {
        int thread = switches.thread(record);
        int task = tasks.of(thread);
        long time = switches.time(record);
        int sample = departureSamples[task];
        departureSamples[task] = NONE;
        if (!switches.isOut(record)) {
            waits.arrive(time, thread, switches.cpu(record));
            return;
        }
        WaitReason kind = switches.isPreemption(record)
                ? WaitReason.PREEMPTED
                : sample == NONE ? WaitReason.UNKNOWN : departureKinds[task];
        int stack = sample == NONE ? stackOfCall(time, task) : stackAt(sample, thread);
        waits.leave(time, thread, switches.cpu(record), kind, stack);
    }

    /** A sample without a call graph says less than the system call around it. */
    private int stackAt(int sample, int thread) {
        int stack = samples.stack(sample);
        boolean bare = stack == StackTable.NONE || inputs.profile().stacks().parent(stack) == StackTable.NONE;
        int call = bare ? stackOfCall(samples.time(sample), tasks.of(thread)) : StackTable.NONE;
        return call != StackTable.NONE ? call : stack;
    }

    private int stackOfCall(long time, int task) {
        int call = callAt(time, task);
        return call == NONE ? StackTable.NONE : calls.stack(call);
    }

    private int callAt(long time, int task) {
        for (; nextCall < calls.size() && calls.start(nextCall) <= time; nextCall++) {
            latestCalls[tasks.of(calls.thread(nextCall))] = nextCall;
        }
        int call = latestCalls[task];
        return call != NONE && time <= calls.end(call) ? call : NONE;
    }
}
