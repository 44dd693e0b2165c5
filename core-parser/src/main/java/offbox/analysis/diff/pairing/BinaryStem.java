package offbox.analysis.diff.pairing;

import java.util.Set;

/** The part of a binary's file name that stays when its version, architecture, hash or process changes. */
public final class BinaryStem {
    private static final Set<String> C_RUNTIME = Set.of("libc", "libpthread", "librt", "libdl", "ld", "[vdso]");
    private static final int SHORTEST_HASH = 7;

    private BinaryStem() {}

    /** "libc.so.6" and "libc-2.31.so" give "libc"; "python3.11" gives "python"; "perf-4211.map" gives "perf". */
    public static String of(String fileName) {
        if (fileName.startsWith("[")) {
            return isVdso(fileName) ? "[vdso]" : fileName;
        }
        if (fileName.startsWith("ld-") || fileName.startsWith("ld.so") || fileName.startsWith("ld64.so")) {
            return "ld";
        }
        int dot = fileName.indexOf('.', 1);
        String base = dot < 0 ? fileName : fileName.substring(0, dot);
        StringBuilder stem = new StringBuilder();
        for (int start = 0, end; start < base.length(); start = end + 1) {
            end = start;
            while (end < base.length() && base.charAt(end) != '-' && base.charAt(end) != '_') {
                end++;
            }
            String word = base.substring(start, end);
            if (start == 0 || !isVersionOrHash(word)) {
                stem.append(start == 0 ? "" : "-").append(word);
            }
        }
        int length = stem.length();
        while (length > 1 && Character.isDigit(stem.charAt(length - 1))) {
            length--;
        }
        return stem.substring(0, length);
    }

    static boolean isVdso(String fileName) {
        return fileName.startsWith("[vdso");
    }

    static boolean isLibrary(String fileName) {
        return fileName.endsWith(".so") || fileName.contains(".so.");
    }

    /** Whether the binary only passes on the system calls that others ask for. */
    public static boolean isCRuntime(String fileName) {
        return C_RUNTIME.contains(of(fileName));
    }

    private static boolean isVersionOrHash(String word) {
        int digits = 0;
        int hexLetters = 0;
        for (int at = 0; at < word.length(); at++) {
            char c = word.charAt(at);
            digits += c >= '0' && c <= '9' ? 1 : 0;
            hexLetters += c >= 'a' && c <= 'f' ? 1 : 0;
        }
        return digits > 0
                && (digits == word.length() - (word.charAt(0) == 'v' ? 1 : 0)
                        || (digits + hexLetters == word.length() && word.length() >= SHORTEST_HASH));
    }
}
