package offbox.profile;

import java.util.List;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;

/**
 * A resolved recording. It is immutable, and refers to no file.
 *
 * @param binaries those that stacks pass through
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
        SyscallTable syscalls,
        WaitTable waits,
        List<Loss> losses,
        List<Diagnostic> diagnostics,
        long startNanos,
        long endNanos,
        boolean partial) {

    public Profile {
        events = List.copyOf(events);
        threads = List.copyOf(threads);
        binaries = List.copyOf(binaries);
        losses = List.copyOf(losses);
        diagnostics = List.copyOf(diagnostics);
    }

    public Builder toBuilder() {
        return new Builder(info, stacks, samples)
                .events(events)
                .threads(threads)
                .binaries(binaries)
                .syscalls(syscalls)
                .waits(waits)
                .losses(losses)
                .diagnostics(diagnostics)
                .timeRange(startNanos, endNanos)
                .partial(partial);
    }

    /** Lists and tables are empty, and the time range is that of the samples, until they are set. */
    public static final class Builder {
        private final RecordingInfo info;
        private final SampleTable samples;
        private StackTable stacks;
        private List<Event> events = List.of();
        private List<RecordedThread> threads = List.of();
        private List<Binary> binaries = List.of();
        private SyscallTable syscalls = SyscallTable.EMPTY;
        private WaitTable waits = WaitTable.EMPTY;
        private List<Loss> losses = List.of();
        private List<Diagnostic> diagnostics = List.of();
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

        public Builder syscalls(SyscallTable syscalls) {
            this.syscalls = syscalls;
            return this;
        }

        public Builder waits(WaitTable waits) {
            this.waits = waits;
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
                    syscalls,
                    waits,
                    losses,
                    diagnostics,
                    startNanos,
                    endNanos,
                    partial);
        }
    }
}
