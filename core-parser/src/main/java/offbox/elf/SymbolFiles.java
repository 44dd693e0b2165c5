package offbox.elf;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The source file of each static symbol, which is named by the last file symbol before it. */
final class SymbolFiles {
    /** What link-time optimization puts in the place of a file's name. */
    private static final Set<String> NO_FILE = Set.of("", "<artificial>", "ld-temp.o");

    private final IntArrayList firstIndexes = new IntArrayList();
    private final List<@Nullable String> names = new ArrayList<>();

    SymbolFiles(SymbolSection table) {
        Map<String, Integer> counts = new HashMap<>();
        for (int index = nextFile(table, 1); index > 0; index = nextFile(table, index + 1)) {
            add(index, table.name(index), counts);
        }
    }

    /** 0 if there is none among the local symbols, which come first. */
    private static int nextFile(SymbolSection table, int from) {
        for (int index = from; index < table.count && table.binding(index) == 0; index++) {
            if (table.type(index) == SymbolSection.FILE) {
                return index;
            }
        }
        return 0;
    }

    private void add(int index, String name, Map<String, Integer> counts) {
        int count = counts.getOrDefault(name, 0) + 1;
        counts.put(name, count);
        firstIndexes.add(index);
        names.add(NO_FILE.contains(name) ? null : count == 1 ? name : name + " #" + count);
    }

    @Nullable
    String of(int index) {
        int found = Arrays.binarySearch(firstIndexes.elements(), 0, firstIndexes.size(), index);
        int file = found >= 0 ? found : -found - 2;
        return file < 0 ? null : names.get(file);
    }
}
