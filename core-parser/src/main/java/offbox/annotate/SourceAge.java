package offbox.annotate;

import java.nio.file.Path;
import java.util.OptionalLong;
import offbox.diagnostics.Diagnostic;
import offbox.sources.Cache;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/** Points out a source file that may have been edited since the build, which would put costs on the wrong lines. */
final class SourceAge {
    /** Files that are copied or checked out together get times this close, in any order. */
    private static final long WITH_BINARY_MILLIS = 100;

    private static final long WITH_RECORDING_MILLIS = 2000;

    private SourceAge() {}

    /** The same file, with a warning if it is newer than the binary or else than the recording. */
    static SourceFile checked(SourceFile source, @Nullable ResolvedBinary binary, @Nullable Path recording) {
        Path file = source.found();
        if (file == null || source.problem() != null) {
            return source;
        }
        long edited = file.toFile().lastModified();
        OptionalLong built = binary == null ? OptionalLong.empty() : binary.writtenMillis();
        long recorded = recording == null ? 0 : recording.toFile().lastModified();
        String older = null;
        if (binary != null && built.isPresent()) {
            older = edited > built.getAsLong() + WITH_BINARY_MILLIS
                    ? binary.recorded().name()
                    : null;
        } else if (recorded != 0 && edited > recorded + WITH_RECORDING_MILLIS) {
            older = "the recording";
        }
        // What was unpacked or downloaded for this very build has the time of its arrival.
        if (older == null || Cache.standard().holds(file)) {
            return source;
        }
        return new SourceFile(
                source.path(),
                file,
                source.lines(),
                Diagnostic.warning(
                        Diagnostic.Topic.SYMBOLS,
                        file + " is newer than " + older
                                + ". If it was edited since the build, costs stand on the wrong lines.",
                        SourceReader.REMEDY));
    }
}
