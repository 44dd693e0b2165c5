package offbox.profile;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;

/**
 * A resolved recording. It is immutable, and refers to no file.
 *
 * @param binaries those that stacks pass through
 *
 * @param intervals a table for each kind that has any rows, in the order of {@link IntervalKind}
 * @param startNanos the time of the first sample, from which the user's seconds count
 * @param endNanos the time of the last sample or wait
 * @param partial loading goes on, and a fuller profile will follow
 */
public record Profile(
        RecordingInfo info,
        List<Event> events,
        List<RecordedThread> threads,
        List<Binary> binaries,
        StackTable stacks,
        SampleTable samples,
        List<IntervalTable> intervals,
        List<Loss> losses,
        List<Diagnostic> diagnostics,
        Notebook notebook,
        long startNanos,
        long endNanos,
        boolean partial) {

    public Profile {
        events = List.copyOf(events);
        threads = List.copyOf(threads);
        binaries = List.copyOf(binaries);
        intervals = List.copyOf(intervals);
        losses = List.copyOf(losses);
        diagnostics = List.copyOf(diagnostics);
    }

    /** Empty if the profile has none. */
    public IntervalTable intervals(IntervalKind kind) {
        for (int index = 0; index < intervals.size(); index++) {
            if (intervals.get(index).kind() == kind) {
                return intervals.get(index);
            }
        }
        return IntervalTable.empty(kind);
    }

    public IntervalTable syscalls() {
        return intervals(IntervalKind.SYSCALL);
    }

    public IntervalTable waits() {
        return intervals(IntervalKind.WAIT);
    }

    public IntervalTable spans() {
        return intervals(IntervalKind.SPAN);
    }

    /** Whether any sample or interval has a label. */
    public boolean has(LabelKey key) {
        boolean found = samples.labels().has(key);
        for (IntervalTable table : intervals) {
            found |= table.labels().has(key);
        }
        return found;
    }

    /** Whether it holds only sums by stack, as folded stacks do, and no single samples. */
    public boolean isSummed() {
        return !events.isEmpty() && events.get(0).isSummed();
    }

    /** False for sums, and for a recording made without time stamps. */
    public boolean hasTimes() {
        return endNanos > startNanos && !isSummed();
    }

    /** How many samples a row of {@link #samples} stands for. */
    public long samplesIn(int row) {
        return events.get(samples.event(row)).samplesIn(samples.period(row));
    }

    /** About how much memory its tables take. */
    public long bytes() {
        long bytes = samples.bytes() + 8L * stacks.size();
        for (IntervalTable table : intervals) {
            bytes += table.bytes();
        }
        return bytes;
    }

    public Builder toBuilder() {
        Builder builder = new Builder(info, stacks, samples)
                .events(events)
                .threads(threads)
                .binaries(binaries)
                .losses(losses)
                .diagnostics(diagnostics)
                .notebook(notebook)
                .timeRange(startNanos, endNanos)
                .partial(partial);
        for (IntervalTable table : intervals) {
            builder.intervals(table);
        }
        return builder;
    }

    /** Lists and tables are empty, and the time range is that of the samples, until they are set. */
    public static final class Builder {
        private final RecordingInfo info;
        private final Map<IntervalKind, IntervalTable> intervals = new EnumMap<>(IntervalKind.class);
        private SampleTable samples;
        private StackTable stacks;
        private List<Event> events = List.of();
        private List<RecordedThread> threads = List.of();
        private List<Binary> binaries = List.of();
        private List<Loss> losses = List.of();
        private List<Diagnostic> diagnostics = List.of();
        private Notebook notebook = Notebook.EMPTY;
        private long startNanos;
        private long endNanos;
        private boolean partial;

        public Builder(RecordingInfo info, StackTable stacks, SampleTable samples) {
            this.info = info;
            this.stacks = stacks;
            this.samples = samples;
            if (samples.size() > 0) {
                startNanos = samples.time(0);
                endNanos = samples.time(samples.size() - 1);
            }
        }

        public Builder stacks(StackTable stacks) {
            this.stacks = stacks;
            return this;
        }

        public Builder events(List<Event> events) {
            this.events = events;
            return this;
        }

        public Builder threads(List<RecordedThread> threads) {
            this.threads = threads;
            return this;
        }

        public Builder binaries(List<Binary> binaries) {
            this.binaries = binaries;
            return this;
        }

        /** The time range stays as it is. */
        public Builder samples(SampleTable samples) {
            this.samples = samples;
            return this;
        }

        /** It takes the place of any other table of its kind. */
        public Builder intervals(IntervalTable table) {
            if (table.size() > 0) {
                intervals.put(table.kind(), table);
            } else {
                intervals.remove(table.kind());
            }
            return this;
        }

        public Builder losses(List<Loss> losses) {
            this.losses = losses;
            return this;
        }

        public Builder diagnostics(List<Diagnostic> diagnostics) {
            this.diagnostics = diagnostics;
            return this;
        }

        public Builder notebook(Notebook notebook) {
            this.notebook = notebook;
            return this;
        }

        public Builder timeRange(long startNanos, long endNanos) {
            this.startNanos = startNanos;
            this.endNanos = endNanos;
            return this;
        }

        public Builder partial(boolean partial) {
            this.partial = partial;
            return this;
        }

        public Profile build() {
            return new Profile(
                    info,
                    events,
                    threads,
                    binaries,
                    stacks,
                    samples,
                    new ArrayList<>(intervals.values()),
                    losses,
                    diagnostics,
                    notebook,
                    startNanos,
                    endNanos,
                    partial);
        }
    }
}
