package offbox.viewer.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import offbox.analysis.query.MyCode;
import offbox.analysis.tree.FunctionSearch;
import offbox.sources.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** Window size, layout, theme, recent files and each recording's symbol sources. A value that makes no sense is unset. */
public final class Settings {
    private static final int MOST_RECENT_FILES = 10;

    private final SettingsFile file;

    public Settings(Path folder) {
        file = new SettingsFile(folder.resolve("settings.properties"));
    }

    /** OFFBOX_CONFIG, else the folder in which this system's programs keep their settings. */
    public static Path folder(Map<String, String> environment, String system, Path home) {
        Optional<Path> chosen = variable(environment, "OFFBOX_CONFIG");
        if (chosen.isPresent()) {
            return chosen.get();
        }
        if (system.startsWith("Windows")) {
            return variable(environment, "APPDATA")
                    .orElse(home.resolve("AppData/Roaming"))
                    .resolve("Offbox");
        }
        if (system.startsWith("Mac")) {
            return home.resolve("Library/Application Support/Offbox");
        }
        return variable(environment, "XDG_CONFIG_HOME")
                .orElse(home.resolve(".config"))
                .resolve("offbox");
    }

    public static Settings ofUser() {
        Path home = Path.of(System.getProperty("user.home"));
        return new Settings(folder(System.getenv(), System.getProperty("os.name"), home));
    }

    public Optional<String> problem() {
        return file.problem();
    }

    public void save() throws IOException {
        file.save();
    }

    public double number(String key, double otherwise) {
        try {
            double number = file.get(key).map(Double::parseDouble).orElse(otherwise);
            return Double.isFinite(number) ? number : otherwise;
        } catch (NumberFormatException notANumber) {
            return otherwise;
        }
    }

    public String text(String key, String otherwise) {
        return file.get(key).orElse(otherwise);
    }

    public boolean flag(String key, boolean otherwise) {
        return file.get(key).map(Boolean::parseBoolean).orElse(otherwise);
    }

    public <E extends Enum<E>> E choice(String key, E otherwise) {
        String name = file.get(key).orElse("");
        for (E choice : otherwise.getDeclaringClass().getEnumConstants()) {
            if (choice.name().equalsIgnoreCase(name)) {
                return choice;
            }
        }
        return otherwise;
    }

    public void set(String key, Object value) {
        file.set(key, value instanceof Enum<?> choice ? choice.name().toLowerCase(Locale.ROOT) : value.toString());
    }

    /** The newest first. */
    public List<Path> recentFiles() {
        return paths("recent");
    }

    public void addRecentFile(Path recording) {
        Set<Path> recent = new LinkedHashSet<>(List.of(absolute(recording)));
        recent.addAll(recentFiles());
        setPaths("recent", new ArrayList<>(recent).subList(0, Math.min(recent.size(), MOST_RECENT_FILES)));
    }

    public void clearRecentFiles() {
        setPaths("recent", List.of());
    }

    /**
     * The sources that were last used with this recording and still exist. Servers are not among them: the network is
     * used only when it is asked for.
     */
    public SymbolOptions symbolSources(Path recording, List<String> servers) {
        String key = sourcesKey(recording);
        return new SymbolOptions(
                existing(key + "symbols"),
                first(key + "sysroot"),
                existing(key + "archives"),
                first(key + "kallsyms"),
                first(key + "vmlinux"),
                flag(key + "no-host", false),
                servers);
    }

    public void setSymbolSources(Path recording, SymbolOptions sources) {
        String key = sourcesKey(recording);
        setPaths(key + "symbols", sources.symbols());
        setPath(key + "sysroot", sources.sysroot());
        setPaths(key + "archives", sources.archives());
        setPath(key + "kallsyms", sources.kallsyms());
        setPath(key + "vmlinux", sources.vmlinux());
        file.set(key + "no-host", sources.noHost() ? "true" : null);
    }

    /** The folders of source files that were last used with this recording and still exist. */
    public List<Path> sourceFolders(Path recording) {
        return existing(sourcesKey(recording) + "source-folders");
    }

    public void setSourceFolders(Path recording, List<Path> folders) {
        setPaths(sourcesKey(recording) + "source-folders", folders);
    }

    /** The source files that were picked for this recording and still exist, by the paths that they stand for. */
    public Map<String, Path> locatedSources(Path recording) {
        List<String> recorded = texts(sourcesKey(recording) + "located-paths");
        List<Path> files = paths(sourcesKey(recording) + "located-files");
        Map<String, Path> located = new TreeMap<>();
        for (int at = 0; at < files.size() && files.size() == recorded.size(); at++) {
            if (Files.isRegularFile(files.get(at))) {
                located.put(recorded.get(at), files.get(at));
            }
        }
        return located;
    }

    public void setLocatedSources(Path recording, Map<String, Path> located) {
        Map<String, Path> sorted = new TreeMap<>(located);
        setTexts(sourcesKey(recording) + "located-paths", List.copyOf(sorted.keySet()));
        setPaths(sourcesKey(recording) + "located-files", List.copyOf(sorted.values()));
    }

    /** What the user has said about which code is theirs. It holds for all recordings. */
    public MyCode myCode() {
        return new MyCode(patterns("my-code.mine"), patterns("my-code.not-mine"), List.of());
    }

    public void setMyCode(MyCode myCode) {
        setTexts("my-code.mine", myCode.mine());
        setTexts("my-code.not-mine", myCode.notMine());
    }

    private List<String> patterns(String key) {
        List<String> patterns = texts(key);
        patterns.removeIf(regex -> FunctionSearch.problemOf(regex) != null);
        return patterns;
    }

    private static String sourcesKey(Path recording) {
        return "sources." + absolute(recording) + ".";
    }

    /** A list is kept as KEY.1, KEY.2 and so on. */
    List<String> texts(String key) {
        List<String> texts = new ArrayList<>();
        while (file.get(key + "." + (texts.size() + 1)).isPresent()) {
            texts.add(text(key + "." + (texts.size() + 1), ""));
        }
        return texts;
    }

    private List<Path> paths(String key) {
        List<Path> paths = new ArrayList<>();
        texts(key).forEach(text -> path(text).ifPresent(paths::add));
        return paths;
    }

    private List<Path> existing(String key) {
        List<Path> paths = paths(key);
        paths.removeIf(Files::notExists);
        return paths;
    }

    private @Nullable Path first(String key) {
        List<Path> paths = existing(key);
        return paths.isEmpty() ? null : paths.get(0);
    }

    void setTexts(String key, List<String> texts) {
        for (int i = 1; i <= texts.size() || file.get(key + "." + i).isPresent(); i++) {
            file.set(key + "." + i, i <= texts.size() ? texts.get(i - 1) : null);
        }
    }

    private void setPaths(String key, List<Path> paths) {
        setTexts(key, paths.stream().map(path -> absolute(path).toString()).toList());
    }

    private void setPath(String key, @Nullable Path path) {
        setPaths(key, path == null ? List.of() : List.of(path));
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private static Optional<Path> variable(Map<String, String> environment, String name) {
        return path(environment.getOrDefault(name, ""));
    }

    private static Optional<Path> path(String text) {
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(Path.of(text));
        } catch (InvalidPathException foreign) {
            return Optional.empty();
        }
    }
}
