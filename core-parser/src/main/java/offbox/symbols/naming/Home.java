package offbox.symbols.naming;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import offbox.dwarf.info.Declaration;

/**
 * Where a function is defined, which is all that tells it from others of its name.
 *
 * @param file empty if it is not known
 * @param instance set only for templates of lambdas, whose names GCC spells alike
 */
record Home(String file, int line, int column, long instance) implements Comparable<Home> {
    static final Home UNKNOWN = new Home("", 0, 0, 0);
    private static final Pattern UNIT = Pattern.compile(".*\\.(?:c|cc|cpp|cxx|c\\+\\+|C|rs)");

    static Home of(Spelling spelling) {
        Declaration declared = spelling.declaration;
        if (declared == null) {
            return spelling.symbolFile == null ? UNKNOWN : new Home(spelling.symbolFile, 0, 0, 0);
        }
        String name = Objects.requireNonNullElse(declared.name(), "");
        return new Home(
                Objects.requireNonNullElse(declared.file(), ""),
                declared.line(),
                name.contains("{lambda") ? declared.column() : 0,
                name.contains("<lambda") ? declared.offset() : 0);
    }

    /** Equal for one definition. Units reach a header by different paths, so its folder does not count. */
    String key() {
        return (UNIT.matcher(file).matches() ? file : tail(1)) + ":" + line + ":" + column + ":" + instance;
    }

    /** The last {@code parts} of the file's path. */
    String tail(int parts) {
        int start = file.length();
        for (int part = 0; part < parts && start >= 0; part++) {
            start = file.lastIndexOf('/', start - 1);
        }
        return file.substring(start + 1);
    }

    /** For each of {@code homes}, which are in order, the least that tells it from the others. */
    static List<String> labels(List<Home> homes) {
        Map<String, List<Home>> byFile = new LinkedHashMap<>();
        homes.forEach(home ->
                byFile.computeIfAbsent(home.file, file -> new ArrayList<>()).add(home));
        List<String> labels = new ArrayList<>();
        for (List<Home> inFile : byFile.values()) {
            String file = inFile.get(0).shortestPath(byFile.values());
            for (int at = 0; at < inFile.size(); at++) {
                labels.add(label(inFile, at, file, byFile.size() > 1));
            }
        }
        return labels;
    }

    private static String label(List<Home> inFile, int at, String file, boolean otherFiles) {
        Home home = inFile.get(at);
        int first = at;
        int end = at + 1;
        while (first > 0 && inFile.get(first - 1).line == home.line) {
            first--;
        }
        while (end < inFile.size() && inFile.get(end).line == home.line) {
            end++;
        }
        boolean otherLines = end - first < inFile.size();
        String place = otherLines && home.line > 0 ? file + ":" + home.line : otherFiles ? file : "";
        return end - first == 1 ? place : (place + " #" + (at - first + 1)).strip();
    }

    private String shortestPath(Collection<List<Home>> files) {
        int parts = 1;
        for (List<Home> others : files) {
            Home other = others.get(0);
            while (!other.file.equals(file)
                    && other.tail(parts).equals(tail(parts))
                    && !tail(parts).equals(file)) {
                parts++;
            }
        }
        return tail(parts);
    }

    @Override
    public int compareTo(Home other) {
        int order = file.compareTo(other.file);
        order = order != 0 ? order : Integer.compare(line, other.line);
        order = order != 0 ? order : Integer.compare(column, other.column);
        return order != 0 ? order : Long.compare(instance, other.instance);
    }
}
