package offbox.viewer.settings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import offbox.bytes.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * The settings on disk, as Java properties. Nothing is ever lost to a save: it merges into what other windows wrote, a
 * damaged file is first set aside, and the file of a newer Offbox is left alone.
 */
final class SettingsFile {
    private static final String VERSION_KEY = "version";
    private static final int VERSION = 1;
    private static final long LARGEST = 16 << 20;

    private enum Condition {
        USABLE,
        DAMAGED,
        NEWER
    }

    private record Content(Condition condition, Properties values) {}

    private final Path file;
    private final Content atStart;
    private final Map<String, Optional<String>> changes = new HashMap<>();

    SettingsFile(Path file) {
        this.file = file;
        this.atStart = read();
    }

    synchronized Optional<String> get(String key) {
        Optional<String> stored = Optional.ofNullable(atStart.values().getProperty(key));
        return changes.getOrDefault(key, stored);
    }

    synchronized void set(String key, @Nullable String value) {
        if (!get(key).equals(Optional.ofNullable(value))) {
            changes.put(key, Optional.ofNullable(value));
        }
    }

    /** Why the settings could not be used, in the user's words. */
    Optional<String> problem() {
        return switch (atStart.condition()) {
            case USABLE -> Optional.empty();
            case DAMAGED ->
                Optional.of(file
                        + " is damaged, so Offbox starts with its defaults. The file will be kept beside the new one.");
            case NEWER ->
                Optional.of(file
                        + " is from a newer Offbox. It is left as it is, and this window's settings are not saved.");
        };
    }

    synchronized void save() throws IOException {
        Content now = read();
        if (changes.isEmpty() || now.condition() == Condition.NEWER) {
            return;
        }
        if (now.condition() == Condition.DAMAGED) {
            Files.move(file, unusedName());
        }
        Properties values = now.values();
        values.setProperty(VERSION_KEY, Integer.toString(VERSION));
        changes.forEach((key, value) -> value.ifPresentOrElse(text -> values.put(key, text), () -> values.remove(key)));
        Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        OutputFile.write(file, List.of(), out -> values.store(out, "Offbox's window settings"));
    }

    private Path unusedName() {
        Path aside = file.resolveSibling(file.getFileName() + ".damaged");
        for (int copy = 2; Files.exists(aside); copy++) {
            aside = file.resolveSibling(file.getFileName() + ".damaged-" + copy);
        }
        return aside;
    }

    private Content read() {
        if (!Files.exists(file)) {
            return new Content(Condition.USABLE, new Properties());
        }
        try (InputStream in = Files.newInputStream(file)) {
            Properties values = new Properties();
            if (Files.size(file) <= LARGEST) {
                values.load(in);
            }
            int version = Integer.parseInt(values.getProperty(VERSION_KEY, "").trim());
            return version > VERSION
                    ? new Content(Condition.NEWER, new Properties())
                    : new Content(Condition.USABLE, values);
        } catch (IOException | IllegalArgumentException unreadable) {
            return new Content(Condition.DAMAGED, new Properties());
        }
    }
}
