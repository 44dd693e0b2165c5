package offbox.load.spans;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** Pairs each thread's entries with its returns, the innermost first. */
public final class SpanPairing {
    /** The kernel sets no return probe while a thread has so many pending in user space. */
    private static final int MOST_PENDING_RETURNS = 64;

    private static final int UNKNOWN_HEIGHT = -1;
    /** @param height how many frames its stack has */
    private record Open(Probe probe, int row, long start, int height) {}

    private final Profile profile;
    private final SampleTable samples;
    private final Map<String, String> names;
    private final LongUnaryOperator intactUntil;
    private final IntervalTable.Builder spans = new IntervalTable.Builder(IntervalKind.SPAN, 0);
    private final Int2ObjectOpenHashMap<List<Open>> openByTask = new Int2ObjectOpenHashMap<>();
    private final Int2IntOpenHashMap heights = new Int2IntOpenHashMap();

    private SpanPairing(Profile profile, Map<String, String> names, LongUnaryOperator intactUntil) {
        this.profile = profile;
        this.names = names;
        this.intactUntil = intactUntil;
        samples = profile.samples();
    }
    /**
     * The spans of a profile's probes.
     *
     * @param names the functions behind events whose own names could not spell them
     * @param intactUntil until when no record after a given time was lost
     * @param endOfThread when a thread, or else the recording, ended
     */
    public static IntervalTable pair(
            Profile profile, Map<String, String> names, LongUnaryOperator intactUntil, IntToLongFunction endOfThread) {
        @Nullable Probe[] probes = Probe.among(profile);
        SpanPairing pairing = new SpanPairing(profile, names, intactUntil);
        if (Arrays.stream(probes).anyMatch(Objects::nonNull)) {
            pairing.pairAll(probes, endOfThread);
        }
        return pairing.spans.build();
    }

    private void pairAll(@Nullable Probe[] probes, IntToLongFunction endOfThread) {
        Int2IntOpenHashMap threadOfTask = new Int2IntOpenHashMap();
        for (int sample = 0; sample < samples.size(); sample++) {
            Probe probe = probes[samples.event(sample)];
            // A sample that stands for several calls hides entries and returns.
            if (probe != null && samples.period(sample) <= 1) {
                int task = profile.threads().get(samples.thread(sample)).task();
                threadOfTask.put(task, samples.thread(sample));
                List<Open> open = openByTask.computeIfAbsent(task, any -> new ArrayList<>());
                // After a loss, a return may belong to an entry that was never seen.
                if (!open.isEmpty()
                        && intactUntil.applyAsLong(open.get(open.size() - 1).start()) < samples.time(sample)) {
                    open.clear();
                }
                if (probe.isEntry()) {
                    enter(sample, probe, open);
                } else {
                    leave(sample, probe, open);
                }
            }
        }
        openByTask.forEach((task, open) -> {
            long end = endOfThread.applyAsLong(threadOfTask.get(task));
            for (Open span : open) {
                if (intactUntil.applyAsLong(span.start()) >= end) {
                    spans.end(span.row(), Extent.UNFINISHED, Math.max(0, end - span.start()));
                }
            }
        });
    }

    private void enter(int sample, Probe probe, List<Open> open) {
        int height = samples.quality(sample) == StackQuality.COMPLETE
                ? heights.computeIfAbsent(samples.stack(sample), this::heightOf)
                : UNKNOWN_HEIGHT;
        while (!open.isEmpty() && wasLeft(open.get(open.size() - 1), probe, height)) {
            open.remove(open.size() - 1);
        }
        int row = add(sample, probe, open.size());
        if (probe.inKernel() || open.size() < MOST_PENDING_RETURNS) {
            open.add(new Open(probe, row, samples.time(sample), height));
        }
    }
    /** An exception or a longjmp leaves a function without a return. A tail call has the height of its caller. */
    private static boolean wasLeft(Open span, Probe next, int height) {
        return height != UNKNOWN_HEIGHT
                && (height < span.height()
                        || (height == span.height()
                                && next.pair().equals(span.probe().pair())));
    }

    private void leave(int sample, Probe probe, List<Open> open) {
        for (int depth = open.size() - 1; depth >= 0; depth--) {
            Open span = open.get(depth);
            if (span.probe().pair().equals(probe.pair())) {
                spans.end(span.row(), Extent.WHOLE, samples.time(sample) - span.start());
                open.subList(depth, open.size()).clear();
                return;
            }
        }
        spans.end(add(sample, probe, open.size()), Extent.EXIT_ONLY, 0);
    }

    private int add(int sample, Probe probe, int depth) {
        int row = spans.add(
                samples.time(sample),
                samples.thread(sample),
                samples.cpu(sample),
                names.getOrDefault(probe.pair(), probe.name()),
                samples.stack(sample));
        spans.label(LabelKeys.SPAN_DEPTH).number(row, depth);
        return row;
    }

    private int heightOf(int leaf) {
        int height = 0;
        for (int stack = leaf;
                stack != StackTable.NONE;
                stack = profile.stacks().parent(stack)) {
            height += profile.stacks().frame(stack).inlined() ? 0 : 1;
        }
        return height;
    }
}
