package offbox.sources;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of debuginfod that are on this machine already: in the cache of elfutils, or under a {@code file:} address. */
final class StoredDownloads {
    private StoredDownloads() {}

    /**
     * What gdb, perf or debuginfod-find have downloaded. The layout is not promised, so nothing depends on finding it.
     *
     * @param what "executable", "debuginfo", or "source" and a path
     */
    static @Nullable Path inClientCache(Path cache, String id, String what) {
        Path folder = cache.resolve(id);
        if (!what.startsWith("source")) {
            return ifFilled(folder.resolve(what));
        }
        // Newer versions put a hash before the path.
        String ending = what.substring("source".length()).replace('/', '#');
        for (Path file : Folders.children(folder)) {
            if (file.getFileName().toString().matches("source(-\\p{XDigit}+-)?" + Pattern.quote(ending))) {
                return ifFilled(file);
            }
        }
        return null;
    }

    /** {@code request} has no dot parts, so it stays inside the folder. */
    static @Nullable Path under(String address, String request) throws IOException {
        Path folder;
        try {
            folder = Path.of(URI.create(address.replaceFirst("^file://localhost/", "file:///")));
        } catch (IllegalArgumentException e) {
            throw new IOException("its address is not valid", e);
        }
        if (!Files.isDirectory(folder)) {
            throw new IOException("there is no such folder");
        }
        try {
            Path file = folder.resolve(request.substring(1)).normalize();
            return file.startsWith(folder.normalize()) ? ifFilled(file) : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** An empty file is how elfutils remembers a miss. */
    private static @Nullable Path ifFilled(Path file) {
        return Files.isRegularFile(file) && file.toFile().length() > 0 ? file : null;
    }
}
