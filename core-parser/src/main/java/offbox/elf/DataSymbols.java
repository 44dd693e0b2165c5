package offbox.elf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variables of a binary, by ELF address. */
public final class DataSymbols {
    private static final int OBJECT = 1;

    private record Entry(long start, long size, SymbolSection table, int index) {}

    private final List<Entry> entries = new ArrayList<>();
    private final long[] starts;
    /** From a binary and its separate debug file. */
    public DataSymbols(List<ElfFile> files) {
        for (ElfFile file : files) {
            add(SymbolSection.ofType(file, Section.DYNSYM));
            add(SymbolSection.ofType(file, Section.SYMTAB));
        }
        entries.sort(Comparator.comparingLong(Entry::start).thenComparingLong(Entry::size));
        starts = entries.stream().mapToLong(Entry::start).toArray();
    }

    private void add(@Nullable SymbolSection table) {
        for (int index = 0; table != null && index < table.count; index++) {
            if (table.type(index) == OBJECT
                    && table.size(index) > 0
                    && table.section(index) != 0
                    && !table.isMark(index)) {
                entries.add(new Entry(table.value(index), table.size(index), table, index));
            }
        }
    }
    /** The variable that holds an address, or null. */
    public @Nullable Symbol at(long address) {
        int place = Arrays.binarySearch(starts, address);
        place = place >= 0 ? place : -place - 2;
        Entry entry = place < 0 ? null : entries.get(place);
        return entry == null || address - entry.start() >= entry.size()
                ? null
                : new Symbol(
                        SymbolTable.withoutVersion(entry.table().name(entry.index())), entry.start(), entry.size());
    }
}
