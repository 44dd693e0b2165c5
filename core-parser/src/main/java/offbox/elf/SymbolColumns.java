package offbox.elf;

import java.util.List;

/** Collects the code symbols of several tables into columns. No name is decoded. */
final class SymbolColumns {
    final long[] starts;

    /** 0 for a symbol that states none. */
    final long[] sizes;

    /** Counted through all the tables, one after another. */
    final int[] entries;

    int count;

    private final ElfFile code;
    private final boolean thumb;

    SymbolColumns(ElfFile code, List<SymbolSection> tables) {
        this.code = code;
        this.thumb = code.machine() == Machines.ARM;
        int capacity = 0;
        for (SymbolSection table : tables) {
            capacity += table.count;
        }
        starts = new long[capacity];
        sizes = new long[capacity];
        entries = new int[capacity];
        int first = 0;
        for (SymbolSection table : tables) {
            addAll(table, first);
            first += table.count;
        }
    }

    private void addAll(SymbolSection table, int first) {
        long[] bases = CodeSections.bases(table.file);
        Section descriptors = code.machine() == Machines.PPC64 ? table.file.section(".opd") : null;
        int descriptorSection = descriptors == null ? -1 : descriptors.index();
        // The body is a method so that it is compiled after a few hundred symbols, not tens of thousands.
        for (int index = 1; index < table.count; index++) {
            add(table, index, first + index, bases, descriptorSection);
        }
    }

    private void add(SymbolSection table, int index, int entry, long[] bases, int descriptorSection) {
        int type = table.type(index);
        boolean function = type == SymbolSection.FUNCTION || type == SymbolSection.INDIRECT_FUNCTION;
        int section = table.section(index);
        if (section == 0 || (!function && (type != SymbolSection.NO_TYPE || table.isMark(index)))) {
            return;
        }
        long start = table.value(index);
        if (section == descriptorSection) {
            // Big-endian ppc64 points a function's symbol at a descriptor, whose first word is the code's address.
            long offset = code.offsetOf(start);
            if (offset < 0 || !code.bytes().holds(offset, 8)) {
                return;
            }
            start = code.bytes().u64(offset);
        } else if (bases.length > 0) {
            if (section >= bases.length || bases[section] == CodeSections.NOT_CODE) {
                return;
            }
            start += bases[section];
        } else if (!function) {
            return;
        }
        starts[count] = thumb && function ? start & -2 : start;
        sizes[count] = Math.max(table.size(index), 0);
        entries[count++] = entry;
    }
}
