package offbox.symbols.listing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.bytes.Bytes;
import offbox.elf.AddressOrder;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * A copy of /proc/kallsyms, or a System.map: lines of address, type, name and perhaps a [module]. A row keeps only its
 * address and where its text is. Safe to share between threads.
 */
public final class Kallsyms {
    /** Stands for the kernel itself where a module's name is expected. */
    public static final String CORE = "";

    private static final int PAGE = 4096;
    private static final int MOST_ROWS = 4_000_000;
    private static final int MOST_ALIASES_COMPARED = 64;

    /** Consecutive rows of one module. */
    private record Run(String module, int firstRow) {}

    private final TextFile text;
    private final List<Run> runs = new ArrayList<>(List.of(new Run(CORE, 0)));
    private final Map<String, Table> tables = new HashMap<>();
    private long[] addresses;

    /** Where each row's type letter is. */
    private int[] types;

    private int count;
    private boolean hidden = true;
    private int moduleStart;
    private int moduleEnd;

    public Kallsyms(TextFile text) {
        this.text = text;
        addresses = new long[Math.min(text.end / 36, MOST_ROWS) + 16];
        types = new int[addresses.length];
        // The body is a method so that it is compiled after a few hundred lines.
        for (int position = 0; position < text.end && count < MOST_ROWS; ) {
            position = readLine(position) + 1;
        }
    }

    private int readLine(int start) {
        int afterAddress = text.hex(text.skipBlanks(start));
        if (afterAddress < 0 || !text.isBlank(afterAddress)) {
            return text.lineEnd(start);
        }
        int type = text.skipBlanks(afterAddress);
        int letter = text.bytes[type] | 0x20;
        if (letter < 'b' || letter > 'z' || !text.isBlank(type + 1)) {
            return text.lineEnd(type);
        }
        int name = text.skipBlanks(type + 1);
        int nameEnd = text.wordEnd(name);
        int module = text.skipBlanks(nameEnd);
        int end = text.bytes[module] == '[' ? text.wordEnd(module) : module;
        if (nameEnd > name && text.bytes[name] != '$') {
            if (end > module || moduleEnd > moduleStart) {
                enterModule(module, end);
            }
            add(text.value, type);
        }
        return text.lineEnd(end);
    }

    private void enterModule(int start, int end) {
        if (!Arrays.equals(text.bytes, start, end, text.bytes, moduleStart, moduleEnd)) {
            moduleStart = start;
            moduleEnd = end;
            runs.add(new Run(text.text(start, end).replace("[", "").replace("]", ""), count));
        }
    }

    private void add(long address, int type) {
        if (count == addresses.length) {
            addresses = Arrays.copyOf(addresses, count + count / 2);
            types = Arrays.copyOf(types, addresses.length);
        }
        hidden &= address == 0;
        addresses[count] = address;
        types[count++] = type;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Whether every address is 0, as it is for a reader without the right to see them. */
    public boolean isHidden() {
        return hidden;
    }

    public Bytes content() {
        return text.content();
    }

    /** The address of the first symbol of that name, or -1. */
    public long addressOf(String name) {
        for (int row = 0; row < count; row++) {
            if (isNamed(row, name)) {
                return addresses[row];
            }
        }
        return -1;
    }

    private boolean isNamed(int row, String ascii) {
        int start = text.skipBlanks(types[row] + 1);
        int length = 0;
        while (length < ascii.length()
                && start + length < text.end
                && text.bytes[start + length] == ascii.charAt(length)) {
            length++;
        }
        return length == ascii.length() && text.wordEnd(start) == start + length;
    }

    /** The symbols of one module, or of the {@link #CORE}. */
    public synchronized Table table(String module) {
        Table table = tables.get(module);
        if (table == null) {
            table = new Table(module);
            tables.put(module, table);
        }
        return table;
    }

    /** The symbols of the kernel and of all modules together. */
    public Table everything() {
        return new Table(null);
    }

    public final class Table {
        private final long[] starts;
        private final int[] letters;
        private final int[] sorted;

        private Table(@Nullable String module) {
            int size = copyRows(module, null, null);
            starts = new long[size];
            letters = new int[size];
            copyRows(module, starts, letters);
            sorted = AddressOrder.sortedRows(starts, size);
        }

        /** Returns how many rows the module has; without arrays it only counts. */
        private int copyRows(@Nullable String module, long @Nullable [] toStarts, int @Nullable [] toLetters) {
            int size = 0;
            for (int i = 0; i < runs.size(); i++) {
                Run run = runs.get(i);
                int end = i + 1 < runs.size() ? runs.get(i + 1).firstRow() : count;
                int length = module == null || run.module().equals(module) ? end - run.firstRow() : 0;
                if (toStarts != null && toLetters != null) {
                    System.arraycopy(addresses, run.firstRow(), toStarts, size, length);
                    System.arraycopy(types, run.firstRow(), toLetters, size, length);
                }
                size += length;
            }
            return size;
        }

        /** Where the first function starts, or -1. */
        public long firstFunction() {
            for (int row : sorted) {
                if (isCode(row)) {
                    return starts[row];
                }
            }
            return -1;
        }

        /** Whether an address lies at or beyond the last symbol. */
        public boolean endsBefore(long address) {
            return AddressOrder.firstAbove(starts, sorted, address) == sorted.length;
        }

        /** A symbol ends where the next starts; the last one, about a page later. */
        @Nullable
        public Symbol at(long address) {
            int next = AddressOrder.firstAbove(starts, sorted, address);
            long start = next == 0 ? 0 : starts[sorted[next - 1]];
            long end = next < sorted.length ? starts[sorted[next]] : ((start + PAGE - 1) & -PAGE) + PAGE;
            String name = Long.compareUnsigned(address - start, end - start) < 0 ? bestAlias(next - 1) : null;
            return name == null ? null : new Symbol(name, start, end - start);
        }

        /** Like perf the last, but a function before a weak stand-in, and that before a linker's mark. */
        private @Nullable String bestAlias(int last) {
            String best = null;
            int bestRank = 0;
            int first = Math.max(0, last - MOST_ALIASES_COMPARED);
            for (int place = last; place >= first && starts[sorted[place]] == starts[sorted[last]]; place--) {
                int row = sorted[place];
                int start = text.skipBlanks(letters[row] + 1);
                String name = text.text(start, text.wordEnd(start));
                int rank = isCode(row) ? rank(name, (text.bytes[letters[row]] | 0x20) == 'w') : 0;
                if (rank > bestRank) {
                    bestRank = rank;
                    best = name;
                }
            }
            return best;
        }

        private boolean isCode(int row) {
            int letter = text.bytes[letters[row]] | 0x20;
            return letter == 't' || letter == 'w';
        }
    }

    private static int rank(String name, boolean weak) {
        if (name.equals("_etext") || name.equals("_einittext") || name.endsWith("_text_end")) {
            return 0;
        }
        boolean mark = name.equals("_text")
                || name.equals("_stext")
                || name.equals("_sinittext")
                || name.endsWith("_text_start")
                || name.startsWith(".L");
        return mark ? 1 : weak ? 2 : 3;
    }
}
