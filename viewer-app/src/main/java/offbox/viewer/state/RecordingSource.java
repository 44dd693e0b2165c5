package offbox.viewer.state;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import offbox.load.input.LoadOptions;
import offbox.sources.SymbolOptions;

/**
 * A file and how to load it.
 *
 * @param sourceFolders where to look for source files, first to last
 * @param locatedSources the files that the user picked, by the paths in the debug information that they stand for
 */
public record RecordingSource(
        Path file, LoadOptions options, List<Path> sourceFolders, Map<String, Path> locatedSources) {
    public RecordingSource(Path file, LoadOptions options, List<Path> sourceFolders) {
        this(file, options, sourceFolders, Map.of());
    }

    public RecordingSource(Path file, LoadOptions options) {
        this(file, options, List.of());
    }

    public static RecordingSource of(Path file) {
        return new RecordingSource(file, LoadOptions.DEFAULT);
    }

    public SymbolOptions symbols() {
        return options.symbols();
    }

    public RecordingSource withSymbols(SymbolOptions symbols) {
        return new RecordingSource(
                file,
                new LoadOptions(symbols, options.detail(), options.repair(), options.targets()),
                sourceFolders,
                locatedSources);
    }

    public RecordingSource withSourceFolders(List<Path> folders) {
        return new RecordingSource(file, options, List.copyOf(folders), locatedSources);
    }

    public RecordingSource withLocatedSources(Map<String, Path> located) {
        return new RecordingSource(file, options, sourceFolders, Map.copyOf(located));
    }

    public boolean isStandardInput() {
        return file.toString().equals("-");
    }

    /** For tabs and titles. Most recordings are called perf.data, so that name comes with its folder's. */
    public String name() {
        Path path = file.toAbsolutePath().normalize();
        int parts = path.getNameCount();
        return parts > 1 && path.endsWith("perf.data")
                ? path.subpath(parts - 2, parts).toString()
                : fileName();
    }

    private String fileName() {
        Path name = file.getFileName();
        return isStandardInput() ? "standard input" : String.valueOf(name == null ? file : name);
    }

    /** The name without its ending, from which the names of exported files are made. */
    public String stem() {
        String name = fileName();
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }
}
