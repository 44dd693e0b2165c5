package offbox.load.waiting;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import offbox.load.causes.ProcessFacts;
import offbox.profile.Event;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.testing.Profiles;

/** A recording of tracepoints, told step by step. Every field is 8 bytes wide. */
public final class Trace {
    private static final String STATES =
            "__print_flags(REC->prev_state & (1024-1), \"|\", { 1, \"S\" }, { 2, \"D\" }, { 32, \"Z\" }, { 512, \"N\" })";

    final ContextSwitches switches = new ContextSwitches();

    private final Profiles stacks = new Profiles();
    private final SampleTable.Builder samples = new SampleTable.Builder(0);
    private final List<Event> events = new ArrayList<>();
    private final List<RecordedThread> threads = new ArrayList<>();
    private final List<Loss> losses = new ArrayList<>();
    private int thread;
    private int cpu;
    private int hostTidOffset;
    private int flags;
    private long period = 1;
    private int stack = StackTable.NONE;

    /** The thread of the steps that follow. All are in the process 1. */
    public Trace in(int tid) {
        return in(tid, "x86_64");
    }

    /** The main thread of a child of the process 1. */
    public Trace inChild(int pid) {
        return in(new RecordedThread(pid, pid, pid, "t" + pid, "t" + pid, "x86_64").withParent(1));
    }

    public Trace in(int tid, String abi) {
        return in(new RecordedThread(tid, 1, tid, "t" + tid, "t1", abi));
    }

    private Trace in(RecordedThread wanted) {
        if (!threads.contains(wanted)) {
            threads.add(wanted);
        }
        thread = threads.indexOf(wanted);
        return this;
    }

    public Trace cpu(int cpu) {
        this.cpu = cpu;
        return this;
    }

    public Trace at(String frames) {
        stack = stacks.stack(frames);
        return this;
    }

    public Trace period(long period) {
        this.period = period;
        return this;
    }

    public Trace inContainer(int hostTidOffset) {
        this.hostTidOffset = hostTidOffset;
        return this;
    }

    public Trace inInterrupt() {
        flags = 0x08;
        return this;
    }

    public Trace inSoftInterrupt() {
        flags = 0x10;
        return this;
    }

    public Trace enter(long time, long number, long... arguments) {
        long[] values = new long[7];
        values[0] = number;
        System.arraycopy(arguments, 0, values, 1, arguments.length);
        return tracepoint(time, "sys_enter", "id args[6]", values);
    }

    public Trace exit(long time, long number, long result) {
        return tracepoint(time, "sys_exit", "id ret", number, result);
    }

    public Trace switchTo(long time, int state, int nextTid) {
        return tracepoint(
                time, "sched_switch", "prev_pid prev_state next_pid", hostTid(), state, nextTid + hostTidOffset);
    }

    public Trace wake(long time, int tid) {
        return tracepoint(time, "sched_waking", "pid", tid + hostTidOffset);
    }

    public Trace switchOut(long time, boolean preempted) {
        switches.add(time, thread, cpu, true, preempted);
        return this;
    }

    public Trace switchIn(long time) {
        switches.add(time, thread, cpu, false, false);
        return this;
    }

    /** Leaves the CPU to sleep. */
    public Trace sleep(long time) {
        return switchTo(time, 1, 0).switchOut(time, false);
    }

    /** The entry probe of a function. */
    public Trace call(long time, String function) {
        return tracepoint(time, function, "__probe_ip", function.hashCode() & Integer.MAX_VALUE);
    }

    public Trace returnFrom(long time, String function) {
        return tracepoint(time, function + "__return", "__probe_func", function.hashCode() & Integer.MAX_VALUE);
    }

    public Trace born(long time) {
        switches.forked(time, thread);
        return this;
    }

    public Trace died(long time) {
        switches.exited(time, thread);
        return this;
    }

    public Trace lost(long time) {
        losses.add(new Loss(time, cpu, thread, 2));
        return this;
    }

    public Trace tick(long time) {
        return sample(time, new Event("cpu-clock", Event.Kind.CLOCK, 1000, 0, null), new byte[0]);
    }

    public Trace tracepoint(long time, String name, String fields, long... values) {
        StringBuilder format = new StringBuilder("name: " + name + "\n");
        int offset = 0;
        for (String field : ("common_pid common_flags " + fields).split(" ", -1)) {
            int size = field.endsWith("[6]") ? 48 : 8;
            format.append("field:long %s; offset:%d; size:%d; signed:1;\n".formatted(field, offset, size));
            offset += size;
        }
        ByteBuffer payload = ByteBuffer.allocate(offset).order(ByteOrder.LITTLE_ENDIAN);
        payload.putLong(hostTid()).putLong(flags).asLongBuffer().put(values);
        flags = 0;
        return sample(
                time, new Event(name, Event.Kind.TRACEPOINT, 0, 1, format + "print fmt: " + STATES), payload.array());
    }

    public Trace sample(long time, Event event, byte[] payload) {
        if (!events.contains(event)) {
            events.add(event);
        }
        samples.add(time, thread, cpu, events.indexOf(event), period, stack, StackQuality.COMPLETE)
                .payload(payload, 0, payload.length);
        return this;
    }

    public Profile load() {
        return load(ProcessFacts.NONE);
    }

    public Profile load(ProcessFacts facts) {
        Profile named = stacks.build();
        Profile profile = new Profile.Builder(RecordingInfo.UNKNOWN, named.stacks(), samples.build())
                .binaries(named.binaries())
                .events(events)
                .threads(threads)
                .losses(losses)
                .build();
        return Waiting.addTo(profile, switches, facts, true);
    }

    public static String spell(Profile profile, int stack) {
        int parent = profile.stacks().parent(stack);
        return (parent == StackTable.NONE ? "" : spell(profile, parent) + ";")
                + profile.stacks().function(stack).name();
    }

    private int hostTid() {
        return threads.get(thread).tid() + hostTidOffset;
    }
}
