package offbox.testing;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.profile.Event;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;

/**
 * Profiles spelled as text. A stack is "root;caller;leaf". A frame is "name", in the binary "app", or "name@binary";
 * "name*" is inlined; the binary "kernel" is the kernel; "[gap]" and "[incomplete]" are the markers. A frame may end in
 * its place, "#file#line".
 */
public final class Profiles {
    public static final long MILLISECOND = 1_000_000;

    private final StackTable.Builder stacks = new StackTable.Builder();
    private final SampleTable.Builder samples = new SampleTable.Builder(0);
    private final List<RecordedThread> threads = new ArrayList<>();
    private final List<Binary> binaries = new ArrayList<>();
    private long time = 1000 * MILLISECOND;
    private int thread = -1;
    private int cpu = SampleTable.NO_CPU;

    /** One thread whose lines are "STACK COUNT": that many cpu-clock samples of period 1, a millisecond apart. */
    public static Profile folded(String... lines) {
        return new Profiles().thread(100, 100, "app").samples(lines).build();
    }

    /** The thread of the samples that follow. */
    public Profiles thread(int pid, int tid, String name) {
        for (thread = 0; thread < threads.size(); thread++) {
            if (threads.get(thread).tid() == tid) {
                return this;
            }
        }
        String process = threads.stream()
                .filter(known -> known.pid() == pid)
                .findFirst()
                .map(RecordedThread::processName)
                .orElse(name);
        threads.add(new RecordedThread(thread, pid, tid, name, process, "x86_64"));
        return this;
    }

    /** The CPU of the samples that follow. */
    public Profiles cpu(int cpu) {
        this.cpu = cpu;
        return this;
    }

    public Profiles samples(String... lines) {
        for (String line : lines) {
            int space = line.lastIndexOf(' ');
            int stack = stack(line.substring(0, space));
            StackQuality quality = line.startsWith("[incomplete]") ? StackQuality.CUT : StackQuality.COMPLETE;
            for (int left = Integer.parseInt(line.substring(space + 1)); left > 0; left--) {
                samples.add(time, thread, cpu, 0, 1, stack, quality);
                time += MILLISECOND;
            }
        }
        return this;
    }

    public int stack(String frames) {
        int stack = StackTable.NONE;
        for (String text : frames.split(";", -1)) {
            String[] parts = text.replace("*", "").split("#", 3);
            boolean placed = parts.length == 3;
            int function = stacks.function(function(placed ? parts[0] : text.replace("*", "")));
            stack = stacks.stack(
                    stack,
                    new StackFrame(
                            function,
                            0,
                            text.contains("*"),
                            false,
                            placed ? parts[1] : null,
                            placed ? Integer.parseInt(parts[2]) : 0));
        }
        return stack;
    }

    /** The stack of a system call or a wait, whose leaf names it. */
    public int ending(String frames, Function marker) {
        return stacks.stack(stack(frames), StackFrame.of(stacks.function(marker)));
    }

    public Profile build() {
        return new Profile.Builder(RecordingInfo.UNKNOWN, stacks.build(), samples.build())
                .events(List.of(new Event("cpu-clock", Event.Kind.CLOCK, 1000, 0, null)))
                .threads(threads)
                .binaries(binaries)
                .build();
    }

    private Function function(String text) {
        for (Function marker : List.of(Function.GAP, Function.INCOMPLETE)) {
            if (marker.name().equals(text)) {
                return marker;
            }
        }
        String[] parts = text.split("@", 2);
        return new Function(Function.Kind.NAMED, parts[0], parts[0], binary(parts.length > 1 ? parts[1] : "app"));
    }

    private int binary(String name) {
        RecordedBinary recorded = name.equals("kernel")
                ? RecordedBinary.named(RecordedBinary.Kind.KERNEL, "[kernel.kallsyms]")
                : RecordedBinary.named(RecordedBinary.Kind.USER, name.startsWith("/") ? name : "/opt/" + name);
        Binary binary = new Binary(recorded, Binary.Status.FOUND, Binary.Names.DEBUG_INFO, "test", List.of());
        if (!binaries.contains(binary)) {
            binaries.add(binary);
        }
        return binaries.indexOf(binary);
    }
}
