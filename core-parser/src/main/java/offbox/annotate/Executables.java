package offbox.annotate;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the programs of this machine. */
public final class Executables {
    private Executables() {}

    /** A program by its path, or by its name in the folders of PATH. Windows scripts are not programs. */
    public static @Nullable Path find(String name, Map<String, String> environment) {
        boolean isPath = name.contains("/") || name.contains(File.separator);
        String folders = environment.getOrDefault("PATH", environment.getOrDefault("Path", ""));
        for (String folder : isPath ? new String[] {""} : folders.split(File.pathSeparator, -1)) {
            for (String ending : List.of(".exe", "")) {
                Path file = isPath || !folder.isEmpty() ? executable(folder, name + ending) : null;
                if (file != null) {
                    return file;
                }
            }
        }
        return null;
    }

    private static @Nullable Path executable(String folder, String name) {
        if (File.separatorChar == '\\' && !name.regionMatches(true, name.length() - 4, ".exe", 0, 4)) {
            return null;
        }
        try {
            Path file = Path.of(folder, name).toAbsolutePath();
            return Files.isRegularFile(file) && Files.isExecutable(file) ? file : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }
}
