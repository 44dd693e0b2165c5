package offbox.sources;

import java.nio.file.Path;
import offbox.bytes.BuildId;
import org.jspecify.annotations.Nullable;

/**
 * A file that a source offers. Whether it is the right one is for the caller to check.
 *
 * @param path where it lies within the source
 * @param file where it can be read on this machine
 * @param label what the user knows it by
 */
public record Candidate(Source source, String path, Path file, String label) {
    /** The path on the target that it stands for. */
    public String targetPath() {
        return BuildIdLayout.targetPath(path);
    }

    /** The build id under which perf filed it, which is all that identifies a kallsyms file. */
    public @Nullable BuildId filedUnder() {
        return BuildIdLayout.filedUnder(path);
    }
}
