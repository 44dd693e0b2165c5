package offbox.store;

import java.nio.ByteOrder;
import java.util.List;
import offbox.Intervals;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Loss;
import offbox.profile.Notebook;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;

/** A profile in which every field has a value of its own and every constant occurs. */
final class FullProfile {
    private static final long START = 81_234_500_123L;
    private static final long KERNEL_TEXT = 0xffffffff81000000L;

    private FullProfile() {}

    static Profile create() {
        Profile profile = version1();
        LabelKey own = LabelKey.of("tenant", "Tenant", LabelKey.Type.TEXT).splitting();
        return profile.toBuilder()
                .threads(profile.threads().stream()
                        .map(thread -> thread.withParent(7))
                        .toList())
                .samples(profile.samples()
                        .with(new LabelColumn.Builder(own).text(1, "acme").build()))
                .stacks(withExactSymbol(profile.stacks()))
                .diagnostics(
                        List.of(Diagnostic.warning(Diagnostic.Topic.PERIODS, "One sample is huge.", "Record again.")
                                .touching(0.25)
                                .about(List.of(0, 1))))
                .notebook(new Notebook(
                        List.of(new Notebook.View("Slow ones", List.of("--duration", "10"))),
                        List.of(
                                new Notebook.Note("Why twice?", "Cart::total@shop", 0, 0),
                                new Notebook.Note("The stall", null, 50, 350))))
                .build();
    }

    private static StackTable withExactSymbol(StackTable stacks) {
        StackTable.Builder more = stacks.toBuilder();
        more.addStack(
                1, more.addFrame(new StackFrame(0, 0x1800, false, false, null, 0, "Cart::total(int) const.cold")));
        return more.build();
    }

    /** The content of version-1.offbox. */
    static Profile version1() {
        RecordingInfo info = new RecordingInfo(
                "s390x",
                ByteOrder.BIG_ENDIAN,
                "board",
                "6.1.0",
                "6.1.195",
                "z15",
                4,
                1L << 34,
                List.of("perf", "record", "", "größe"),
                RecordingInfo.CallGraph.DWARF,
                17);
        return new Profile.Builder(info, stacks(), samples())
                .events(List.of(
                        new Event("cpu-clock:u", Event.Kind.CLOCK, 999, 0, null),
                        new Event("cycles", Event.Kind.COUNTER, 0, 4000, null),
                        new Event("sched:sched_switch", Event.Kind.TRACEPOINT, 0, 1, "name: sched_switch\n"),
                        new Event("offcpu-time", Event.Kind.OFF_CPU, 0, 1, null),
                        new Event("folded", Event.Kind.FOLDED, 0, 1, null)))
                .threads(List.of(
                        new RecordedThread(0, 411, 411, "shop", "shop", "s390x"),
                        new RecordedThread(1, 411, 413, "checksum", "shop", "s390")))
                .binaries(binaries())
                .intervals(syscalls())
                .intervals(waits())
                .losses(List.of(new Loss(START + 5, 2, 1, 17), new Loss(START + 3, SampleTable.NO_CPU, 0, 1)))
                .diagnostics(List.of(
                        Diagnostic.warning(Diagnostic.Topic.SYMBOLS, "libssl is missing.", "Add --sysroot."),
                        Diagnostic.info(Diagnostic.Topic.RECORDING, "17 records were lost.", null),
                        Diagnostic.info(Diagnostic.Topic.STACKS, "One stack was repaired.", null)))
                .timeRange(START - 1, START + 9_000)
                .partial(true)
                .build();
    }

    private static List<Binary> binaries() {
        RecordedBinary kernel = new RecordedBinary(
                RecordedBinary.Kind.KERNEL,
                "[kernel.kallsyms]",
                new BuildId("3f9a00c4"),
                7,
                1234,
                4,
                KERNEL_TEXT,
                1 << 24,
                KERNEL_TEXT + 16,
                "_text");
        List<Binary.Rejection> rejected = List.of(new Binary.Rejection("/boot/vmlinux", "another build"));
        return List.of(
                binary(RecordedBinary.Kind.USER, "/opt/shop", Binary.Status.FOUND, Binary.Names.DEBUG_INFO),
                new Binary(kernel, Binary.Status.UNVERIFIED, Binary.Names.SYMBOL_TABLE, "kallsyms", rejected),
                binary(RecordedBinary.Kind.VDSO, "[vdso]", Binary.Status.MISMATCH, Binary.Names.EXPORTED_ONLY),
                binary(RecordedBinary.Kind.JIT, "/tmp/perf-411.map", Binary.Status.MISSING, Binary.Names.NONE),
                binary(RecordedBinary.Kind.MODULE, "[ext4]", Binary.Status.MISSING, Binary.Names.NONE),
                binary(RecordedBinary.Kind.BPF, "bpf_prog_1", Binary.Status.MISSING, Binary.Names.NONE));
    }

    private static Binary binary(RecordedBinary.Kind kind, String path, Binary.Status status, Binary.Names names) {
        return new Binary(RecordedBinary.named(kind, path), status, names, null, List.of());
    }

    private static StackTable stacks() {
        StackTable.Builder stacks = new StackTable.Builder();
        int total = stacks.function(new Function(Function.Kind.NAMED, "Cart::total", "Cart::total(int) const", 0));
        int unnamed = stacks.function(new Function(Function.Kind.UNNAMED, "kernel+0x40", "kernel+0x40", 1));
        int root = stacks.stack(StackTable.NONE, StackFrame.of(stacks.function(Function.INCOMPLETE)));
        int caller = stacks.stack(root, new StackFrame(total, 0x1492, false, true, "/src/cart.cpp", 46));
        int gap = stacks.stack(caller, StackFrame.of(stacks.function(Function.GAP)));
        int inlined = stacks.stack(gap, new StackFrame(total, 0x1200, true, false, "/src/cart.h", 7));
        stacks.stack(inlined, new StackFrame(unnamed, KERNEL_TEXT + 0x40, false, false, null, 0));
        stacks.stack(caller, StackFrame.of(stacks.function(Function.marker(Function.Kind.SYSCALL, "[read]"))));
        stacks.stack(caller, StackFrame.of(stacks.function(Function.marker(Function.Kind.WAIT, "[sleeping]"))));
        return stacks.build();
    }

    private static SampleTable samples() {
        return new SampleTable.Builder(0)
                .add(START, 0, SampleTable.NO_CPU, 0, 1_001_001, 4, StackQuality.COMPLETE)
                .add(START, 1, 3, 1, Long.MAX_VALUE, 3, StackQuality.REPAIRED)
                .add(START + 7, 1, 2, 2, 1, 1, StackQuality.CUT)
                .payload(new byte[] {1, 0, -1}, 0, 3)
                .add(START + 900, 0, 1, 3, 50, StackTable.NONE, StackQuality.STOPPED)
                .add(START + 8_000, 0, 0, 4, 2, 2, StackQuality.RECORDED)
                .build();
    }

    private static IntervalTable syscalls() {
        IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, 0);
        Intervals.end(calls, calls.add(START, 0, 1, "execve", StackTable.NONE), Extent.EXIT_ONLY, 0, 0, null);
        int failed = calls.add(START + 10, 1, 2, "openat", 5);
        calls.label(LabelKeys.ARGUMENTS).words(failed, 0xffffff9cL, Long.MIN_VALUE);
        Intervals.end(calls, failed, Extent.WHOLE, 507, -2, "ENOENT");
        Intervals.end(calls, calls.add(START + 520, 1, 2, "read", 5), Extent.WHOLE, 9, -11, "EAGAIN");
        calls.add(START + 600, 1, SampleTable.NO_CPU, "read", 5);
        Intervals.end(calls, calls.add(START + 700, 0, 0, "read", 5), Extent.UNFINISHED, 8_300, 0, null);
        return calls.build();
    }

    private static IntervalTable waits() {
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
        Intervals.addWait(waits, START, 40, 0, 1, WaitReason.UNKNOWN, Extent.OPEN_AT_START, StackTable.NONE);
        Intervals.woken(
                waits, Intervals.addWait(waits, START + 50, 300, 0, 2, WaitReason.SLEEPING, Extent.WHOLE, 6), 1, 25, 3);
        Intervals.addWait(waits, START + 400, 8_600, 1, 0, WaitReason.BLOCKED, Extent.OPEN_AT_END, 6);
        Intervals.addWait(waits, START + 9_000, 77, 0, SampleTable.NO_CPU, WaitReason.PREEMPTED, Extent.TOTAL, 6);
        return waits.build();
    }
}
