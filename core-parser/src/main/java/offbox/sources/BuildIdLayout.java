package offbox.sources;

import java.util.List;
import offbox.bytes.BuildId;
import org.jspecify.annotations.Nullable;

/** How perf files binaries in its cache and archives: {@code <path>/<build id>/elf}, or once {@code <path>/<build id>}. */
final class BuildIdLayout {
    /** What the folder of one build id may hold. */
    static final List<String> FILES = List.of("elf", "vdso", "kallsyms", "debug");

    private static final int SHOWN_DIGITS = 8;

    private BuildIdLayout() {}

    /** The path on the target that a file stands for: its own, unless it is filed by build id. */
    static String targetPath(String path) {
        String folder = idFolder(path);
        return folder == null ? path : TargetPaths.parent(folder);
    }

    /** A path as messages show it: a build id in it is cut to its start. */
    static String abridged(String path) {
        String folder = idFolder(path);
        return folder == null
                ? path
                : path.substring(0, folder.lastIndexOf('/') + 1 + SHOWN_DIGITS) + "…" + path.substring(folder.length());
    }

    /** The build id under which a file is filed. */
    static @Nullable BuildId filedUnder(String path) {
        String folder = idFolder(path);
        if (folder == null) {
            return null;
        }
        String group = TargetPaths.parent(folder);
        // Where links were copied as what they point to, the files lie in .build-id/ab/cdef… itself.
        boolean split = TargetPaths.parent(group).endsWith("/.build-id");
        return new BuildId(split ? TargetPaths.name(group) + TargetPaths.name(folder) : TargetPaths.name(folder));
    }

    /** The forms that an id may have in a file name: perf before 5.11 recorded short ids padded with zeros. */
    static List<String> spellings(BuildId id) {
        String hex = id.hex();
        for (int digits = 16; digits < hex.length(); digits += 16) {
            if (id.matches(new BuildId(hex.substring(0, digits)))) {
                return List.of(hex.substring(0, digits), hex);
            }
        }
        return hex.length() < id.comparable().length() ? List.of(hex, id.comparable()) : List.of(hex);
    }

    static String link(String hex) {
        int split = Math.min(2, hex.length());
        return "/.build-id/" + hex.substring(0, split) + "/" + hex.substring(split);
    }

    static boolean isId(String name) {
        for (int i = 0; i < name.length(); i++) {
            if ("0123456789abcdef".indexOf(name.charAt(i)) < 0) {
                return false;
            }
        }
        return name.length() >= 14 && name.length() <= 128;
    }

    private static @Nullable String idFolder(String path) {
        String folder = FILES.contains(TargetPaths.name(path)) ? TargetPaths.parent(path) : path;
        return isId(TargetPaths.name(folder)) ? folder : null;
    }
}
