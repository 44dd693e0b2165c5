package offbox.collect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.binaries.Binary;
import offbox.bytes.BuildId;
import offbox.diagnostics.Diagnostic;
import offbox.text.Units;

/**
 * A pack that was written.
 *
 * @param fileCount how many files it holds besides the recording
 * @param missing the binaries that stacks pass through and that were not found
 * @param replaced the paths at which the target has another file by now than the one that ran
 * @param diagnostics those of the recording, as whoever opens the pack will see them
 */
public record Pack(
        Path file, int fileCount, List<Binary> missing, List<String> replaced, List<Diagnostic> diagnostics) {
    public Pack {
        replaced = List.copyOf(replaced);
        missing = List.copyOf(missing);
        diagnostics = List.copyOf(diagnostics);
    }

    /** What was written, then a line for each binary that is missing. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        lines.add("Wrote " + file + " (" + Units.bytes(file.toFile().length()) + "): the recording and "
                + Units.count(fileCount, "file") + " that its stacks need.");
        for (Binary binary : missing) {
            BuildId id = binary.recorded().buildId();
            lines.add("Not found: " + binary.path() + (id == null ? "" : " (build id " + id + ")")
                    + (binary.status() == Binary.Status.MISMATCH ? "; only other builds are there" : "")
                    + (replaced.contains(binary.path())
                            ? "; it has been replaced or changed since it was recorded. Add the build that ran with --symbols."
                            : ""));
        }
        return lines;
    }
}
