package offbox.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.Intervals;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.WaitReason;
import org.jspecify.annotations.Nullable;

/** A recording told step by step, in milliseconds. Each thread has a clock of its own, which its steps advance. */
public final class Screenplay {
    private static final long MILLISECOND = Profiles.MILLISECOND;

    private final Profiles spelling = new Profiles();
    private final List<String> threads = new ArrayList<>();
    private final Map<Integer, Long> clocks = new HashMap<>();
    private final List<Sample> samples = new ArrayList<>();
    private final IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, 0);
    private final IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
    private final IntervalTable.Builder spans = new IntervalTable.Builder(IntervalKind.SPAN, 0);
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    private int thread;
    private int lastWait;

    private record Sample(long time, int thread, int stack) {}

    public Screenplay() {
        thread("app");
    }

    /** The thread of the steps that follow. */
    public Screenplay thread(String name) {
        thread = indexOf(name);
        return this;
    }

    public Screenplay runs(String stack, int millis) {

        for (int sample = 0; sample < millis; sample++) {
            samples.add(new Sample(advance(MILLISECOND) + MILLISECOND / 2, thread, spelling.stack(stack)));
        }
        return this;
    }

    /** A negative result is a failure with ENOENT. */
    public Screenplay calls(String stack, String name, int count, long micros, long result, @Nullable String target) {
        int leaf = spelling.ending(stack, Function.marker(Function.Kind.SYSCALL, name));
        for (int call = 0; call < count; call++) {
            int row = calls.add(advance(micros * 1000), thread, 0, name, leaf);
            Intervals.end(calls, row, Extent.WHOLE, micros * 1000, result, result < 0 ? "ENOENT" : null);
            calls.label(LabelKeys.TARGET).text(row, target);
        }
        return this;
    }

    public Screenplay waits(String stack, WaitReason reason, int millis) {
        long length = millis * MILLISECOND;
        lastWait = Intervals.addWait(
                waits,
                advance(length),
                length,
                thread,
                0,
                reason,
                Extent.WHOLE,
                spelling.ending(stack, reason.marker()));
        return this;
    }

    /** This and the next two describe the last wait. */
    public Screenplay wokenBy(String waker, String stack) {
        Intervals.woken(waits, lastWait, indexOf(waker), 0, 0);
        waits.label(LabelKeys.WAKER_STACK).code(lastWait, spelling.stack(stack));
        return this;
    }

    public Screenplay onLock(String name, LockKind kind) {
        waits.label(LabelKeys.LOCK).text(lastWait, name);
        waits.label(LabelKeys.LOCK_ADDRESS).number(lastWait, 0x4000);
        waits.label(LabelKeys.LOCK_KIND).text(lastWait, kind.label());
        return this;
    }

    public Screenplay idly() {
        waits.label(LabelKeys.IDLE).text(lastWait, "waiting for work");
        return this;
    }

    public Screenplay span(String name, Runnable steps) {
        long start = advance(0);
        steps.run();
        spans.end(spans.add(start, thread, 0, name, spelling.stack("main;" + name)), Extent.WHOLE, advance(0) - start);
        return this;
    }

    public Screenplay flawed(String message, double share) {
        diagnostics.add(Diagnostic.warning(Diagnostic.Topic.RECORDING, message, "Record again.")
                .touching(share));
        return this;
    }

    public Profile build() {
        Profile spelled = spelling.build();
        SampleTable.Builder table = new SampleTable.Builder(0);
        samples.sort(Comparator.comparingLong(Sample::time));
        for (Sample sample : samples) {
            table.add(sample.time(), sample.thread(), 0, 0, MILLISECOND, sample.stack(), StackQuality.COMPLETE);
        }
        return new Profile.Builder(RecordingInfo.UNKNOWN, spelled.stacks(), table.build())
                .events(samples.isEmpty() ? List.of() : spelled.events())
                .threads(spelled.threads())
                .binaries(spelled.binaries())
                .intervals(calls.build())
                .intervals(waits.build())
                .intervals(spans.build())
                .diagnostics(diagnostics)
                .timeRange(0, Collections.max(clocks.values()))
                .build();
    }

    private int indexOf(String name) {
        if (!threads.contains(name)) {
            spelling.thread(100, 100 + threads.size(), name);
            threads.add(name);
        }
        return threads.indexOf(name);
    }

    /** The time before. */
    private long advance(long nanos) {
        return clocks.merge(thread, nanos, Long::sum) - nanos;
    }
}
