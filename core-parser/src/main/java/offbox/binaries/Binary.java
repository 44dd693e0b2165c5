package offbox.binaries;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recorded binary and how the search for it ended.
 *
 * @param source the archive, folder or server that supplied it
 * @param rejected the candidates that were turned down
 */
public record Binary(
        RecordedBinary recorded,
        Status status,
        Names names,
        @Nullable String source,
        List<Rejection> rejected) {
    public enum Status {
        /** A file with the recorded build id. */
        FOUND,
        /** A file that fits, though the recording has no build id to prove it. */
        UNVERIFIED,
        /** Only other builds. */
        MISMATCH,
        MISSING,
        /** Not looked for: another tool named its functions, and its addresses may be of any kind. */
        IMPORTED;

        public boolean usable() {
            return this == FOUND || this == UNVERIFIED;
        }
    }

    /** How much the files that were found say about the code, from least to most. */
    public enum Names {
        NONE,
        EXPORTED_ONLY,
        SYMBOL_TABLE,
        DEBUG_INFO
    }

    public record Rejection(String candidate, String reason) {}

    public Binary {
        rejected = List.copyOf(rejected);
    }

    public String path() {
        return recorded.path();
    }

    public String name() {
        return recorded.name();
    }

    public boolean inKernel() {
        return recorded.kind().inKernel();
    }
}
