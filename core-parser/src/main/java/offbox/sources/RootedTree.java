package offbox.sources;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Resolves paths as if a folder were the root. A link whose target is not inside is followed outside, since symbol
 * trees are often links to build output, but never to a system file of this machine: that would pass for the target's.
 */
final class RootedTree {
    static final int MOST_LINKS = 40;

    private static final List<String> SYSTEM_FOLDERS = List.of(
            "bin", "boot", "dev", "etc", "lib", "lib32", "lib64", "libx32", "proc", "sbin", "snap", "sys", "usr",
            "System", "Library", "Windows");

    private final Path root;
    /** Each binary is asked for in a dozen places, and nearly all of them lie in the same few folders. */
    private final Map<String, Optional<Path>> folders = new ConcurrentHashMap<>();

    /** The root is a real path: absolute, and free of links. */
    RootedTree(Path root) {
        this.root = root;
    }

    Path root() {
        return root;
    }

    /** The file or folder that a path leads to, or null. */
    @Nullable
    Path resolve(String path) {
        String parent = TargetPaths.parent(path);
        Optional<Path> folder = folders.get(parent);
        if (folder == null) {
            folder = Optional.ofNullable(follow(root, parent));
            folders.put(parent, folder);
        }
        return folder.isEmpty() ? null : resolve(folder.get(), TargetPaths.name(path));
    }

    /** The same from a folder that this tree resolved before. */
    @Nullable
    Path resolve(Path folder, String path) {
        Path found = follow(folder, path);
        return found == null || (!found.startsWith(root) && isSystem(found)) ? null : found;
    }

    private @Nullable Path follow(Path folder, String path) {
        try {
            return walk(folder, path, new int[] {MOST_LINKS});
        } catch (IOException | InvalidPathException e) {
            return null;
        }
    }

    private @Nullable Path walk(Path start, String path, int[] linksLeft) throws IOException {
        Path current = path.startsWith("/") ? root : start;
        for (String part : TargetPaths.parts(path)) {
            current = part.equals("..") ? up(current) : down(current, part, linksLeft);
            if (current == null) {
                return null;
            }
        }
        return current;
    }

    private @Nullable Path up(Path folder) {
        return folder.equals(root) ? root : folder.getParent();
    }

    private @Nullable Path down(Path folder, String name, int[] linksLeft) throws IOException {
        Path next = folder.resolve(name);
        // On Windows a name can hold a drive or a backslash.
        if (!folder.equals(next.getParent()) || !Files.exists(next, LinkOption.NOFOLLOW_LINKS)) {
            return null;
        }
        if (!Files.isSymbolicLink(next)) {
            return next;
        }
        if (--linksLeft[0] < 0) {
            return null;
        }
        Path inside = folder.startsWith(root)
                ? walk(folder, Files.readSymbolicLink(next).toString().replace('\\', '/'), linksLeft)
                : null;
        return inside != null || !Files.exists(next) ? inside : next.toRealPath();
    }

    private static boolean isSystem(Path path) {
        return path.getNameCount() == 0
                || (SYSTEM_FOLDERS.contains(path.getName(0).toString())
                        && !path.startsWith("/usr/src")
                        && !path.startsWith("/usr/local/src")
                        && !path.startsWith("/dev/shm"));
    }
}
