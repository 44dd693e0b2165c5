package offbox.viewer.timeline;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.analysis.ActivitySamples;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.IntervalText;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;

/** What the timeline needs to know of a profile under every filter. It is counted once, off the UI thread. */
final class TimelineCounts {
    final Analyzer analyzer;
    final Profile profile;
    /** For each entry of the profile's threads: its samples and intervals. */
    final int[] rowsOfThread;

    final Set<Integer> cpus;
    /** The stacks whose leaf is kernel code. */
    final BitSet kernelStacks = new BitSet();

    final boolean hasKernelSamples;
    /** Whether a clock or a counter was sampled, and not only tracepoints. */
    final boolean hasActivity;

    /** In the order of the profile's intervals. */
    final List<Intervals> intervals;
    /** A table with the threads and the colours that occur in it. */
    record Intervals(IntervalTable table, IntervalText text, BitSet threads, Set<Shade> shades) {
        static Intervals of(Profile profile, IntervalTable table) {
            BitSet threads = new BitSet();
            Set<Shade> shades = EnumSet.noneOf(Shade.class);
            for (int row = 0; row < table.size(); row++) {
                threads.set(table.thread(row));
                shades.add(Shade.of(table, row));
            }
            if (table.labels().has(LabelKeys.RUN_QUEUE)) {
                shades.add(Shade.PREEMPTED);
            }
            return new Intervals(table, IntervalText.of(profile, table.kind()), threads, shades);
        }

        IntervalKind kind() {
            return table.kind();
        }
    }

    TimelineCounts(Analyzer analyzer) {
        this.analyzer = analyzer;
        profile = analyzer.profile();
        rowsOfThread = new int[profile.threads().size()];
        intervals = profile.intervals().stream()
                .map(table -> Intervals.of(profile, table))
                .toList();
        cpus = countRows();
        findKernelStacks();
        hasKernelSamples = !kernelStacks.isEmpty() && anySampleInKernel();
        hasActivity = IntStream.range(0, profile.events().size())
                .anyMatch(event -> ActivitySamples.isSampled(profile.events().get(event))
                        && analyzer.measures().sampleCount(event) > 0);
    }

    /** By their index among the profile's threads. Not to be changed. */
    BitSet threadsWith(IntervalKind kind) {
        return intervals.stream()
                .filter(table -> table.kind() == kind)
                .findFirst()
                .orElseThrow()
                .threads();
    }

    private boolean anySampleInKernel() {
        SampleTable samples = profile.samples();
        return IntStream.range(0, samples.size())
                .map(samples::stack)
                .anyMatch(stack -> stack != StackTable.NONE && kernelStacks.get(stack));
    }

    /** Returns the CPUs that were met. */
    private Set<Integer> countRows() {
        boolean[] met = new boolean[1 << Short.SIZE];
        SampleTable samples = profile.samples();
        for (int row = 0; row < samples.size(); row++) {
            rowsOfThread[samples.thread(row)]++;
            met[samples.cpu(row) & 0xffff] = true;
        }
        for (IntervalTable table : profile.intervals()) {
            for (int row = 0; row < table.size(); row++) {
                rowsOfThread[table.thread(row)]++;
                met[table.cpu(row) & 0xffff] = true;
            }
        }
        return IntStream.rangeClosed(0, Short.MAX_VALUE)
                .filter(cpu -> met[cpu])
                .boxed()
                .collect(Collectors.toUnmodifiableSet());
    }

    private void findKernelStacks() {
        StackTable stacks = profile.stacks();
        boolean[] inKernel = new boolean[stacks.frames().size()];
        for (int frame = 0; frame < inKernel.length; frame++) {
            inKernel[frame] =
                    analyzer.functions().inKernel(stacks.frames().get(frame).function());
        }
        for (int stack = 0; stack < stacks.size(); stack++) {
            if (inKernel[stacks.frameId(stack)]) {
                kernelStacks.set(stack);
            }
        }
    }
}
