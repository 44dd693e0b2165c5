package offbox.elf;

import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.diagnostics.MalformedException;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/**
 * The functions of a binary by address, merged from all its symbol tables. Safe to share between threads. Names stay in
 * the file until an address hits them, and aliases are chosen between only then.
 */
public final class SymbolTable {
    private static final int LARGEST_MINI_DEBUG_INFO = 64 << 20;
    private static final int MOST_SYMBOLS = 8_000_000;

    /** Folded functions share an address by the thousand; any of the first few is as good. */
    private static final int MOST_ALIASES_COMPARED = 64;

    private final ElfFile code;
    private final List<SymbolSection> tables;
    private final long[] starts;
    private final long[] sizes;
    private final int[] entries;
    private final int[] sorted;

    /** For each place in {@code sorted}, the place at or before it of the symbol that ends last. */
    private final int[] farthest;

    /** For each place in {@code sorted} that was asked for, the best of the symbols with a size that start there. */
    private final @Nullable Symbol[] chosen;

    private final Plt plt;
    private final Lazy<SymbolFiles> files;

    private SymbolTable(ElfFile code, List<SymbolSection> tables) {
        this.code = code;
        this.tables = tables;
        SymbolColumns columns = new SymbolColumns(code, tables);
        starts = columns.starts;
        sizes = columns.sizes;
        entries = columns.entries;
        sorted = AddressOrder.sortedRows(starts, columns.count);
        farthest = new int[sorted.length];
        long farthestEnd = Long.MIN_VALUE;
        for (int place = 0, best = 0; place < sorted.length; place++) {
            long end = starts[sorted[place]] + sizes[sorted[place]] + Long.MIN_VALUE;
            if (end > farthestEnd) {
                farthestEnd = end;
                best = place;
            }
            farthest[place] = best;
        }
        chosen = new Symbol[sorted.length];
        plt = new Plt(code);
        files = new Lazy<>(() -> new SymbolFiles(tables.get(0)));
    }

    /** From a binary and, if there is one, its separate debug file. */
    public static SymbolTable of(ElfFile code, @Nullable ElfFile debug) {
        SymbolSection full = debug == null ? null : SymbolSection.ofType(debug, Section.SYMTAB);
        if (full == null) {
            full = SymbolSection.ofType(code, Section.SYMTAB);
        }
        if (full == null) {
            full = miniDebugInfo(code);
        }
        List<SymbolSection> tables = new ArrayList<>();
        long count = 0;
        for (SymbolSection table : new @Nullable SymbolSection[] {full, SymbolSection.ofType(code, Section.DYNSYM)}) {
            if (table != null) {
                tables.add(table);
                count += table.count;
            }
        }
        if (count > MOST_SYMBOLS) {
            throw new MalformedException("it has more than " + MOST_SYMBOLS + " symbols");
        }
        return new SymbolTable(code, tables);
    }

    /** Whether a file names more than what it exports. */
    public static boolean isUnstripped(ElfFile file) {
        return file.hasSection(".symtab") || file.hasSection(".gnu_debugdata");
    }

    private static @Nullable SymbolSection miniDebugInfo(ElfFile code) {
        Bytes packed = code.sectionData(".gnu_debugdata");
        return packed == null
                ? null
                : SymbolSection.ofType(
                        ElfFile.of(Compression.XZ.decode(packed, LARGEST_MINI_DEBUG_INFO)), Section.SYMTAB);
    }

    public boolean isEmpty() {
        return sorted.length == 0;
    }

    /** Every function under each of its names, in no order. It reads every name. */
    public List<Symbol> functions() {
        List<Symbol> functions = new ArrayList<>();
        for (int row : sorted) {
            int index = entries[row];
            int table = 0;
            while (index >= tables.get(table).count) {
                index -= tables.get(table++).count;
            }
            // An indirect function's address is that of the code that chooses it, which runs only once.
            if (tables.get(table).type(index) == SymbolSection.FUNCTION) {
                functions.add(new Symbol(withoutVersion(tables.get(table).name(index)), starts[row], sizes[row]));
            }
        }
        return functions;
    }

    /** The function or PLT stub that holds an address; for a module, an offset from where it was loaded. */
    public @Nullable Symbol at(long address) {
        Symbol function = functionAt(address);
        return function != null ? Plt.uniformlyNamed(function) : plt.at(address, this);
    }

    /** The names that start where a symbol does, its own among them: its aliases, and functions that were folded into it. */
    public List<String> namesAt(long start) {
        List<String> names = new ArrayList<>(2);
        for (int place = firstAt(start);
                place < sorted.length && starts[sorted[place]] == start && names.size() < MOST_ALIASES_COMPARED;
                place++) {
            int row = sorted[place];
            names.add(withoutVersion(tableOf(row).name(indexOf(row))));
        }
        return names;
    }

    /** The source file of a static function, without its folder; a second file of one name is "util.c #2". */
    public @Nullable String fileOf(Symbol symbol) {
        int place = firstAt(symbol.start());
        for (int end = Math.min(sorted.length, place + MOST_ALIASES_COMPARED);
                place < end && starts[sorted[place]] == symbol.start();
                place++) {
            int index = entries[sorted[place]];
            SymbolSection table = tables.get(0);
            if (index < table.count && table.isStatic(index) && table.isNamed(index, symbol.name())) {
                return files.get().of(index);
            }
        }
        return null;
    }

    /** The value of the first symbol of that name, of any type; -1 if there is none. It reads every name. */
    public long valueOf(String name) {
        for (SymbolSection table : tables) {
            // Global symbols come last, and those are what is asked for.
            for (int index = table.count - 1; index > 0; index--) {
                if (table.isNamed(index, name)) {
                    return table.value(index);
                }
            }
        }
        return -1;
    }

    @Nullable
    Symbol functionAt(long address) {
        int next = AddressOrder.firstAbove(starts, sorted, address);
        if (next == 0) {
            return null;
        }
        long start = starts[sorted[next - 1]];
        Symbol usual = chosen[next - 1];
        if (usual == null) {
            usual = bestAlias(start, start, true);
            chosen[next - 1] = usual;
        }
        if (usual != null && Long.compareUnsigned(address - start, usual.size()) < 0) {
            return usual;
        }
        Symbol sized = bestAlias(start, address, true);
        int outer = sorted[farthest[next - 1]];
        if (sized == null && covers(outer, address)) {
            sized = innerLabel(next, outer, address);
            sized = sized != null ? sized : bestAlias(starts[outer], address, true);
        }
        return sized != null ? sized : unsized(next, address);
    }

    /** As in perf and objdump, a label inside a function of assembly code names the part that follows it. */
    private @Nullable Symbol innerLabel(int next, int outer, long address) {
        long start = starts[sorted[next - 1]];
        Symbol label = bestAlias(start, address, false);
        if (label == null || label.size() != 0 || start == starts[outer]) {
            return null;
        }
        long size = starts[outer] + sizes[outer] - start;
        return new Symbol(
                label.name(), start, next < sorted.length ? Math.min(size, starts[sorted[next]] - start) : size);
    }

    /** A symbol without a size reaches to the next symbol or the end of its section, unless an alias states a size. */
    private @Nullable Symbol unsized(int next, long address) {
        long start = starts[sorted[next - 1]];
        int outer = sorted[farthest[next - 1]];
        int section = covers(outer, start) ? -1 : CodeSections.indexAt(code, start);
        if (section < 0) {
            return null;
        }
        long size =
                CodeSections.start(code, section) + code.sections().get(section).size() - start;
        if (next < sorted.length) {
            size = Math.min(size, starts[sorted[next]] - start);
        }
        Symbol label = address - start < size ? bestAlias(start, address, false) : null;
        return label == null ? null : new Symbol(label.name(), start, size);
    }

    private boolean covers(int row, long address) {
        return Long.compareUnsigned(address - starts[row], sizes[row]) < 0;
    }

    private int firstAt(long start) {
        return start == 0 ? 0 : AddressOrder.firstAbove(starts, sorted, start - 1);
    }

    private SymbolSection tableOf(int row) {
        return tables.get(entries[row] < tables.get(0).count ? 0 : 1);
    }

    private int indexOf(int row) {
        return entries[row] - (entries[row] < tables.get(0).count ? 0 : tables.get(0).count);
    }

    private @Nullable Symbol bestAlias(long start, long address, boolean mustCover) {
        Symbol best = null;
        long bestRank = -1;
        int first = firstAt(start);
        int end = Math.min(sorted.length, first + MOST_ALIASES_COMPARED);
        for (int place = first; place < end && starts[sorted[place]] == start; place++) {
            int row = sorted[place];
            if (mustCover && !covers(row, address)) {
                continue;
            }
            SymbolSection table = tableOf(row);
            int index = indexOf(row);
            String versioned = table.name(index);
            String name = withoutVersion(versioned);
            long rank = name.isEmpty() ? -1 : rank(table, index, versioned, name);
            if (rank > bestRank) {
                bestRank = rank;
                best = new Symbol(name, start, sizes[row]);
            }
        }
        return best;
    }

    /** perf's order (typed, not weak, global, fewer leading underscores, longer), after ruling out old versions. */
    private static long rank(SymbolSection table, int index, String versioned, String name) {
        int underscores = 0;
        while (underscores < Math.min(name.length(), 15) && name.charAt(underscores) == '_') {
            underscores++;
        }
        int binding = table.binding(index);
        long rank = table.type(index) == SymbolSection.NO_TYPE ? 0 : 1;
        rank = rank * 2 + (table.isOldVersion(index, versioned) ? 0 : 1);
        rank = rank * 2 + (binding == SymbolSection.WEAK ? 0 : 1);
        rank = rank * 2 + (binding == SymbolSection.GLOBAL ? 1 : 0);
        rank = rank * 16 + 15 - underscores;
        return (rank << 32) + name.length();
    }

    static String withoutVersion(String name) {
        int at = name.indexOf('@');
        return at > 0 ? name.substring(0, at) : name;
    }
}
