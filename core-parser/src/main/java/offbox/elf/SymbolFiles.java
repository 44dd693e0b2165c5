package offbox.elf;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The source file of each static symbol, which is named by the last file symbol before it. */
final class SymbolFiles {
    /** What link-time optimization puts in the place of a file's name. */
    private static final Set<String> NO_FILE = Set.of("", "<artificial>", "ld-temp.o");

    private final NavigableMap<Integer, String> byFirstIndex = new TreeMap<>();

    SymbolFiles(SymbolSection table) {
        Map<String, Integer> counts = new HashMap<>();
        for (int index = 1; index < table.count && table.binding(index) == 0; index++) {
            if (table.type(index) == SymbolSection.FILE) {
                String name = table.name(index);
                int count = counts.merge(name, 1, Integer::sum);
                byFirstIndex.put(index, NO_FILE.contains(name) ? "" : count == 1 ? name : name + " #" + count);
            }
        }
    }

    @Nullable
    String of(int index) {
        Map.Entry<Integer, String> file = byFirstIndex.floorEntry(index);
        return file == null || file.getValue().isEmpty() ? null : file.getValue();
    }
}
