package offbox.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import offbox.Intervals;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;

/** Large profiles that are the same on every run. Every stack is distinct and is used; a few are much hotter than most. */
final class SyntheticProfiles {
    static final long LENGTH = 120_000_000_000L;
    static final int CPUS = 64;
    static final int THREADS_PER_PROCESS = 16;

    private static final int FUNCTIONS = 30_000;
    private static final int BINARIES = 12;
    private static final int DEEPEST = 60;
    private static final int FIRST_TID = 1000;
    private static final int WAITING_PLACES = 200;
    private static final int TEAM = 4;
    private static final int[] LOCK_TURNS = {0, 1, 2, 3};
    private static final int[] SERVER_TURNS = {0, 1, 2, 3, 2, 1};
    private static final List<String> CALLS =
            List.of("read", "write", "futex", "epoll_wait", "openat", "close", "mmap", "recvfrom", "sendto", "fsync");

    private final SplittableRandom random = new SplittableRandom(1);
    private final StackTable.Builder stacks = new StackTable.Builder();
    private final int stackCount;
    private final int threadCount;

    SyntheticProfiles(int stackCount, int threadCount) {
        this.stackCount = stackCount;
        this.threadCount = threadCount;
        for (int id = 0; id < FUNCTIONS; id++) {
            String name = "module" + id % 97 + "::step_" + id;
            int function = stacks.function(new Function(Function.Kind.NAMED, name, name + "(int)", id % BINARIES));
            stacks.addFrame(new StackFrame(
                    function, 16L * id, id % 5 == 4, false, "/src/module" + id % 97 + ".cpp", 1 + id % 900));
        }
        growStacks();
    }

    Profile samples(int count) {
        SampleTable.Builder samples = new SampleTable.Builder(count);
        for (int row = 0; row < count; row++) {
            // Every few rows take the next stack in turn, so that none is left out.
            int turn = count / stackCount;
            int stack = row % turn == 0 && row / turn < stackCount ? row / turn : skewed(stackCount);
            samples.add(
                    LENGTH / count * row,
                    skewed(threadCount),
                    random.nextInt(CPUS),
                    0,
                    random.nextInt(900_000, 1_100_000),
                    stack,
                    StackQuality.COMPLETE);
        }
        return builder(samples.build())
                .events(List.of(new Event("cpu-clock", Event.Kind.CLOCK, 1000, 0, null)))
                .build();
    }

    Profile syscalls(int count) {
        int[] leaves = CALLS.stream()
                .mapToInt(name ->
                        stacks.addFrame(StackFrame.of(stacks.function(Function.marker(Function.Kind.SYSCALL, name)))))
                .toArray();
        for (int stack = 0; stack < stackCount; stack++) {
            stacks.addStack(stack, leaves[stack % leaves.length]);
        }
        IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, count);
        long step = LENGTH / count;
        for (int row = 0; row < count; row++) {
            int caller = skewed(stackCount);
            long duration = (long) (300 * Math.pow(step * threadCount / 300.0, Math.pow(random.nextDouble(), 2)));
            boolean fails = random.nextInt(50) == 0;
            calls.add(
                    step * row,
                    row % threadCount,
                    random.nextInt(CPUS),
                    CALLS.get(caller % CALLS.size()),
                    stackCount + caller);
            calls.label(LabelKeys.ARGUMENTS).words(row, 3);
            Intervals.end(calls, row, Extent.WHOLE, duration, fails ? -11 : 0, fails ? "EAGAIN" : null);
        }
        return builder(new SampleTable.Builder(0).build())
                .intervals(calls.build())
                .timeRange(0, LENGTH)
                .build();
    }

    /**
     * Of each eight threads, four queue for a lock and pass it on in turn. The others are a chain of servers: each asks the
     * next and waits for the answer. Whoever has the turn runs, and is sampled once in four times.
     */
    Profile waits(int count) {
        int sleeping = stacks.addFrame(StackFrame.of(stacks.function(WaitReason.SLEEPING.marker())));
        for (int place = 0; place < WAITING_PLACES; place++) {
            stacks.addStack(random.nextInt(stackCount), sleeping);
        }
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, count);
        SampleTable.Builder samples = new SampleTable.Builder(0);
        int teams = threadCount / TEAM;
        long turn = LENGTH / (count / teams);
        long[] waitingSince = new long[threadCount];
        for (int row = 0; row < count; row++) {
            int team = row % teams;
            int round = row / teams;
            int[] order = team % 2 == 0 ? LOCK_TURNS : SERVER_TURNS;
            int running = team * TEAM + order[round % order.length];
            int next = team * TEAM + order[(round + 1) % order.length];
            long start = round * turn + team;
            if (random.nextInt(4) == 0) {
                samples.add(start, running, team, 0, 4 * turn, skewed(stackCount), StackQuality.COMPLETE);
            }
            waitingSince[running] = start + turn;
            int wait = Intervals.addWait(
                    waits,
                    waitingSince[next],
                    start + turn - waitingSince[next],
                    next,
                    team,
                    WaitReason.SLEEPING,
                    Extent.WHOLE,
                    stackCount + (next * 3 + random.nextInt(3)) % WAITING_PLACES);
            Intervals.woken(waits, wait, running, turn / 50, team);
            waits.label(LabelKeys.WAKER_STACK).code(wait, running);
            if (order == LOCK_TURNS) {
                waits.label(LabelKeys.LOCK_KIND).text(wait, LockKind.MUTEX.label());
                waits.label(LabelKeys.LOCK_ADDRESS).number(wait, 64L * team);
            }
        }
        return builder(samples.build())
                .events(List.of(
                        new Event("cpu-clock", Event.Kind.CLOCK, 1000, 0, null),
                        new Event("sched:sched_waking", Event.Kind.TRACEPOINT, 0, 1, null)))
                .intervals(waits.build())
                .timeRange(0, LENGTH)
                .build();
    }

    static int pid(int process) {
        return FIRST_TID + process * THREADS_PER_PROCESS;
    }

    /** Chains of a few frames branch off earlier stacks. Siblings get different functions, so that no two merge. */
    private void growStacks() {
        int[] depths = new int[stackCount];
        int[] children = new int[stackCount];
        stacks.addStack(StackTable.NONE, 0);
        for (int stack = 1; stack < stackCount; stack++) {
            int parent = random.nextInt(4) > 0 ? stack - 1 : skewed(stack);
            while (depths[parent] >= DEEPEST || children[parent] >= FUNCTIONS) {
                parent = random.nextInt(stack);
            }
            depths[stack] = depths[parent] + 1;
            stacks.addStack(parent, (int) ((parent * 7919L + 1 + children[parent]++) % FUNCTIONS));
        }
    }

    private Profile.Builder builder(SampleTable samples) {
        List<RecordedThread> threads = IntStream.range(0, threadCount)
                .mapToObj(task -> new RecordedThread(
                        task,
                        pid(task / THREADS_PER_PROCESS),
                        FIRST_TID + task,
                        "worker-" + task,
                        "service-" + task / THREADS_PER_PROCESS,
                        "x86_64"))
                .toList();
        List<Binary> binaries = new ArrayList<>();
        for (int index = 0; index < BINARIES; index++) {
            RecordedBinary recorded = index == BINARIES - 1
                    ? RecordedBinary.named(RecordedBinary.Kind.KERNEL, "[kernel.kallsyms]")
                    : RecordedBinary.named(RecordedBinary.Kind.USER, "/opt/lib" + index + ".so");
            binaries.add(new Binary(recorded, Binary.Status.FOUND, Binary.Names.DEBUG_INFO, "generated", List.of()));
        }
        return new Profile.Builder(RecordingInfo.UNKNOWN, stacks.build(), samples)
                .threads(threads)
                .binaries(binaries);
    }

    private int skewed(int bound) {
        double even = random.nextDouble();
        return (int) (even * even * even * bound);
    }
}
