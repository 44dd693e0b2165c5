package offbox.api;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import offbox.profile.Function;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import org.jspecify.annotations.Nullable;

/** A table of the profile as a list of values, which are made on demand so that millions of rows cost no memory. */
final class Rows<T> extends AbstractList<T> implements RandomAccess {
    private final int size;
    private final IntFunction<T> maker;

    private record FrameRow(
            String function,
            @Nullable String binary,
            long address,
            @Nullable String file,
            int line,
            boolean inlined,
            boolean inferred)
            implements Frame {}

    private record SampleRow(
            long timeNanos,
            int pid,
            int tid,
            String threadName,
            String event,
            long period,
            List<Frame> stack,
            boolean incomplete)
            implements Sample {}

    private record SyscallRow(
            long startNanos,
            OptionalLong durationNanos,
            int pid,
            int tid,
            String threadName,
            String name,
            OptionalLong result,
            @Nullable String errno,
            List<Frame> stack,
            OptionalInt descriptor,
            @Nullable String target)
            implements Syscall {}

    private record SpanRow(
            String name,
            long startNanos,
            OptionalLong durationNanos,
            int pid,
            int tid,
            String threadName,
            List<Frame> stack)
            implements Span {}

    private Rows(int size, IntFunction<T> maker) {
        this.size = size;
        this.maker = maker;
    }

    static List<Sample> samples(Profile profile) {
        SampleTable samples = profile.samples();
        return new Rows<>(samples.size(), row -> {
            RecordedThread thread = profile.threads().get(samples.thread(row));
            return new SampleRow(
                    samples.time(row),
                    thread.pid(),
                    thread.tid(),
                    thread.name(),
                    profile.events().get(samples.event(row)).name(),
                    samples.period(row),
                    stack(profile, samples.stack(row)),
                    samples.quality(row) == StackQuality.CUT || samples.quality(row) == StackQuality.STOPPED);
        });
    }

    static List<Syscall> syscalls(Profile profile) {
        IntervalTable calls = profile.syscalls();
        LabelColumn results = calls.label(LabelKeys.RESULT);
        LabelColumn errors = calls.label(LabelKeys.ERRNO);
        LabelColumn descriptors = calls.label(LabelKeys.DESCRIPTOR);
        LabelColumn targets = calls.label(LabelKeys.TARGET);
        return new Rows<>(calls.size(), row -> {
            RecordedThread thread = profile.threads().get(calls.thread(row));

            return new SyscallRow(
                    calls.start(row),
                    duration(calls, row),
                    thread.pid(),
                    thread.tid(),
                    thread.name(),
                    calls.name(row),
                    results.has(row) ? OptionalLong.of(results.number(row)) : OptionalLong.empty(),
                    errors.text(row),
                    stack(profile, calls.stack(row)),
                    descriptors.has(row) ? OptionalInt.of((int) descriptors.number(row)) : OptionalInt.empty(),
                    targets.text(row));
        });
    }

    static List<Span> spans(Profile profile) {
        IntervalTable spans = profile.spans();
        return new Rows<>(spans.size(), row -> {
            RecordedThread thread = profile.threads().get(spans.thread(row));
            return new SpanRow(
                    spans.name(row),
                    spans.start(row),
                    duration(spans, row),
                    thread.pid(),
                    thread.tid(),
                    thread.name(),
                    stack(profile, spans.stack(row)));
        });
    }

    private static OptionalLong duration(IntervalTable table, int row) {
        return table.extent(row).counts() ? OptionalLong.of(table.length(row)) : OptionalLong.empty();
    }

    static List<Frame> stack(Profile profile, int stack) {
        List<Frame> frames = new ArrayList<>();
        for (var frame : profile.stacks().framesOf(stack)) {
            Function function = profile.stacks().functions().get(frame.function());
            if (!function.namesInterval()) {
                frames.add(new FrameRow(
                        function.name(),
                        function.binary() == Function.NO_BINARY
                                ? null
                                : profile.binaries().get(function.binary()).path(),
                        frame.address(),
                        frame.file(),
                        frame.line(),
                        frame.inlined(),
                        frame.inferred()));
            }
        }
        return Collections.unmodifiableList(frames);
    }

    @Override
    public T get(int index) {
        return maker.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
