package offbox.symbols;

import static offbox.diagnostics.Wording.percent;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeSet;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;

/** The pieces that diagnostics about symbols are made of. */
final class Phrases {
    private static final int MOST_NAMED = 3;
    private static final int MOST_COLLECTED = 300;
    private static final int SHORT_ID = 8;
    private static final String COLLECTION = "offbox-files.tar.gz";

    private Phrases() {}

    static String shortId(BuildId id) {
        return id.hex().length() <= SHORT_ID ? id.hex() : id.hex().substring(0, SHORT_ID) + "…";
    }

    /** "libssl.so.3 (build id 3f9a41c7…)" */
    static String withId(RecordedBinary recorded) {
        BuildId id = recorded.buildId();
        return recorded.name() + (id == null ? "" : " (build id " + shortId(id) + ")");
    }

    /** "52 % of stacks have unnamed frames in it, and 41 % of stacks stop there" */
    static String effect(Impact impact) {
        double stopped = impact.shareOfStacksStoppedHere();
        return percent(impact.shareOfStacks()) + " of stacks have unnamed frames in it"
                + (stopped > 0 ? ", and " + percent(stopped) + " of stacks stop there" : "");
    }

    /** "libc.so.6 (52 % of stacks), libm.so.6 (4 %), libz.so.1 (1 %) and 9 more" */
    static String withShares(List<Impact> impacts) {
        List<String> names = new ArrayList<>();
        for (Impact impact : impacts) {
            String unit = names.isEmpty() ? " of stacks)" : ")";
            names.add(impact.binary().recorded().name() + " (" + percent(impact.shareOfStacks()) + unit);
        }
        return some(names);
    }

    static String some(List<String> names) {
        int last = Math.min(names.size() - 1, MOST_NAMED);
        String end = names.size() > MOST_NAMED + 1 ? (names.size() - MOST_NAMED) + " more" : names.get(last);
        return last == 0 ? end : String.join(", ", names.subList(0, last)) + " and " + end;
    }

    /** How to fetch files from the target. Paths that cannot be typed safely are left out, as are the last of very many. */
    static String collect(List<String> paths) {
        TreeSet<String> words = new TreeSet<>();
        int leftOut = 0;
        for (String path : new LinkedHashSet<>(paths)) {
            if (path.startsWith("/") && words.size() < MOST_COLLECTED && isPrintable(path)) {
                words.add(quoted(path));
            } else {
                leftOut++;
            }
        }
        if (words.isEmpty()) {
            return "Add the target's root with --sysroot, or the files with --symbols.";
        }
        String part = leftOut == 0
                ? ""
                : "The command below leaves out " + leftOut + " of the " + (words.size() + leftOut)
                        + " files; 'offbox pack' on the target takes them all. ";
        return part + "Add the target's root with --sysroot, or run this on the target and add " + COLLECTION
                + " with --archive: tar czhf " + COLLECTION + " " + String.join(" ", words);
    }

    static String turnedDown(Impact impact) {
        List<Binary.Rejection> rejections = impact.binary().search.rejections();
        return rejections.isEmpty() ? "" : turnedDown(rejections.get(0));
    }

    static String turnedDown(Binary.Rejection rejection) {
        return " " + rejection.candidate() + " was turned down: " + rejection.reason() + ".";
    }

    static String sentence(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1) + ".";
    }

    private static boolean isPrintable(String path) {
        for (int i = 0; i < path.length(); i++) {
            // tar and some shells read a backslash as an escape even inside quotes. U+FFFD stands for bytes that were
            // not UTF-8.
            char c = path.charAt(i);
            if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT || c == '\\' || c == 0xFFFD) {
                return false;
            }
        }
        return true;
    }

    private static String quoted(String path) {
        for (int i = 0; i < path.length(); i++) {
            char c = path.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || "/._-+".indexOf(c) >= 0)) {
                return "'" + path.replace("'", "'\\''") + "'";
            }
        }
        return path;
    }
}
