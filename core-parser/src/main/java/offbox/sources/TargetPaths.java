package offbox.sources;

import java.util.ArrayList;
import java.util.List;

/** Paths of the recorded machine. They are text with slashes, whatever this machine's paths look like. */
public final class TargetPaths {
    private TargetPaths() {}

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public static String parent(String path) {
        return path.substring(0, Math.max(path.lastIndexOf('/'), 0));
    }

    /** {@code other} as seen from the folder of {@code path}. */
    public static String sibling(String path, String other) {
        return other.startsWith("/") ? other : parent(path) + "/" + other;
    }

    /** With a slash before each part, and without "." and "..", which cannot leave the root. The root is "". */
    public static String normalize(String path) {
        StringBuilder normal = new StringBuilder();
        for (String part : parts(path)) {
            if (part.equals("..")) {
                normal.setLength(Math.max(normal.lastIndexOf("/"), 0));
            } else {
                normal.append('/').append(part);
            }
        }
        return normal.toString();
    }

    /** The same path across the merge of /lib, /bin and /sbin into /usr, either way. */
    public static List<String> spellings(String path) {
        String outsideUsr = path.startsWith("/usr/") ? path.substring("/usr".length()) : path;
        if (!outsideUsr.startsWith("/lib") && !outsideUsr.startsWith("/bin/") && !outsideUsr.startsWith("/sbin/")) {
            return List.of(path);
        }
        return List.of(path, path.startsWith("/usr/") ? outsideUsr : "/usr" + path);
    }

    /** How many last parts two paths share. */
    public static int commonTail(String one, String other) {
        List<String> these = parts(one);
        List<String> those = parts(other);
        int count = 0;
        while (count < Math.min(these.size(), those.size())
                && these.get(these.size() - 1 - count).equals(those.get(those.size() - 1 - count))) {
            count++;
        }
        return count;
    }

    static List<String> parts(String path) {
        List<String> parts = new ArrayList<>();
        for (String part : path.split("/", -1)) {
            if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return parts;
    }
}
