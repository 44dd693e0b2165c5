package offbox.sources;

/**
 * Places a recording that this machine made in the time of its files. The recording's own file time only says that it
 * had ended by then, since a copy has a later one. Its clock says more: it counts from the boot, as Java's does.
 */
public final class RecordingTime {
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** For the coarse clock of file times, and the offset between perf's clock and the system's. */
    private static final long SLACK_MILLIS = 50;

    /** Some file systems round their times to seconds. */
    private static final long FILE_SLACK_MILLIS = 1000;

    /** perf's clock is not corrected, and may stray from the system's by one part in this many. */
    private static final long DRIFT = 10_000;

    /** How long perf may take, after its last record, to link a file into its cache. */
    private static final long FINISHING_MILLIS = 5000;

    private final long writtenMillis;
    private final boolean original;
    private final long lastNanos;
    private final long nowMillis;
    private final long nowNanos;

    /**
     * @param writtenMillis when the recording's file was last written
     * @param original whether that file still has the name that perf gave it, and so is probably no copy
     * @param lastNanos on the recording's clock; 0 if it has none
     */
    public RecordingTime(long writtenMillis, boolean original, long lastNanos, long nowMillis, long nowNanos) {
        this.writtenMillis = writtenMillis;
        this.original = original;
        this.lastNanos = lastNanos;
        this.nowMillis = nowMillis;
        this.nowNanos = nowNanos;
    }

    public boolean isOriginal() {
        return original;
    }

    /** The latest that a moment of the recording can have been. A copy gets no benefit of the doubt. */
    public long latestMillis(long nanos) {
        return bound(nanos, original);
    }

    /** The same, however far the clocks have drifted. */
    public long surelyByMillis(long nanos) {
        return bound(nanos, true);
    }

    /** When perf was done with the files at the recorded paths. {@code linked} is for one that it may have cached. */
    public long endMillis(boolean linked) {
        return original
                ? writtenMillis
                : Math.min(writtenMillis, bound(lastNanos, false) + (linked ? FINISHING_MILLIS : 0));
    }

    private long bound(long nanos, boolean drifted) {
        if (nanos <= 0 || nanos > lastNanos) {
            return writtenMillis;
        }
        long byFile = writtenMillis - Math.max(0, (lastNanos - nanos) / NANOS_PER_MILLI - FILE_SLACK_MILLIS);
        long drift = nowNanos / NANOS_PER_MILLI / DRIFT;
        if ((lastNanos - nowNanos) / NANOS_PER_MILLI > drift + SLACK_MILLIS) {
            // It is from a boot that lasted longer, or has another clock.
            return byFile;
        }
        return Math.min(
                byFile, nowMillis - (nowNanos - nanos) / NANOS_PER_MILLI + SLACK_MILLIS + (drifted ? drift : 0));
    }
}
