package offbox.binaries;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When and how a recording met its files. With it a file that is found can be told from one that came later. Times are
 * on the recording's clock, and 0 if not known.
 *
 * @param lastNanos no later than the recording's end
 * @param outputName what perf called the file that it wrote; null for a pipe, or if it is not known
 */
public record Provenance(
        Map<RecordedBinary, Origin> origins,
        long lastNanos,
        @Nullable String outputName) {
    public static final Provenance UNKNOWN = new Provenance(Map.of(), 0, null);

    /**
     * How one file came to be known.
     *
     * @param mappedNanos when it was first seen mapped
     * @param witnessed whether the mapping is as the loader made it, and not what perf found in a running process
     * @param idByPath whether its build id is only that of whatever perf found at its path in the end
     */
    public record Origin(long mappedNanos, boolean witnessed, boolean idByPath) {
        public static final Origin UNKNOWN = new Origin(0, false, false);

        // Written out for the same reason as in RecordedBinary.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Origin that
                    && mappedNanos == that.mappedNanos
                    && witnessed == that.witnessed
                    && idByPath == that.idByPath;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(mappedNanos);
        }
    }

    public Origin of(RecordedBinary binary) {
        return origins.getOrDefault(binary, Origin.UNKNOWN);
    }
}
