package offbox.analysis.diff.runs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import offbox.diagnostics.InputException;

/** Which files of a folder are runs. */
public final class RunFiles {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int LONGEST_NUMBER = 20;

    private RunFiles() {}

    /** A folder that perf record --threads or --kcore wrote is one recording. */
    public static boolean isFolderOfRuns(Path path) {
        return Files.isDirectory(path) && !Files.isRegularFile(path.resolve("data"));
    }

    /**
     * The runs in a folder, with run2 before run10; or a file alone. A subfolder counts by its perf.data. Hidden files,
     * perf's backups and the archives that lie beside recordings are no runs.
     *
     * @throws InputException if there are none
     */
    public static List<Path> of(Path side) {
        if (!isFolderOfRuns(side)) {
            return List.of(side);
        }
        List<Path> runs = new ArrayList<>();
        try (Stream<Path> entries = Files.list(side)) {
            for (Path entry : entries.toList()) {
                Path run = isFolderOfRuns(entry) ? entry.resolve("perf.data") : entry;
                if (Files.exists(run) && !isCompanion(entry)) {
                    runs.add(run);
                }
            }
        } catch (IOException e) {
            throw InputException.unreadable(side, e);
        }
        if (runs.isEmpty()) {
            throw new InputException(
                    "The folder " + side
                            + " holds no runs. Put a recording, pack, saved profile or file of folded stacks there for each, or let 'offbox compare' make them.");
        }
        return inOrder(runs);
    }

    public static List<Path> inOrder(List<Path> runs) {
        return runs.stream()
                .sorted(Comparator.comparing(RunFiles::padded).thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** What to call a run among those of its folder. */
    public static String nameOf(Path run) {
        int parts = run.getNameCount();
        return run.subpath(Math.max(0, parts - (run.endsWith("perf.data") ? 2 : 1)), parts)
                .toString();
    }

    private static boolean isCompanion(Path file) {
        String name = String.valueOf(file.getFileName());
        int tar = name.lastIndexOf(".tar");
        return name.startsWith(".")
                || name.endsWith(".old")
                || (tar > 0 && Files.isRegularFile(file.resolveSibling(name.substring(0, tar))));
    }

    private static String padded(Path run) {
        return DIGITS.matcher(run.toString())
                .replaceAll(number ->
                        "0".repeat(Math.max(0, LONGEST_NUMBER - number.group().length())) + number.group());
    }
}
