package offbox.elf.golang;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import offbox.bytes.Bytes;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import org.jspecify.annotations.Nullable;

/**
 * The "pclntab" of Go 1.18 and later: the bounds, names, frame sizes, lines and inlined calls of all functions. Safe to
 * share between threads. Its methods throw {@link MalformedException} where it is damaged.
 */
public final class GoTable {
    private static final int MAGIC_1_18 = 0xfffffff0;
    private static final int MAGIC_1_20 = 0xfffffff1;
    private static final int FIRST_WORD = 8;

    // The words of the header.
    private static final int FUNCTION_COUNT = 0;
    private static final int TEXT_START = 2;
    private static final int NAMES = 3;
    private static final int UNITS = 4;
    private static final int FILES = 5;
    private static final int VALUES = 6;
    private static final int FUNCTIONS = 7;

    /** How many functions must show that the inline trees were found. */
    private static final int WITNESSES = 16;

    /** Go 1.20 lengthened the record of a function, and shortened that of an inlined call. */
    final boolean since120;

    final Bytes bytes;

    private final ElfFile elf;
    private final int wordSize;
    private final int instructionSize;
    private final int count;
    private final long textStart;
    private final long functionData;

    /** For each function, and for the end of the last, its distance from the start of the code, without a sign. */
    private final int[] entries;

    /** Those that were asked for. Two threads may each make the same one, which does no harm. */
    private final @Nullable GoFunction[] functions;

    private final Map<Long, String> strings = new ConcurrentHashMap<>();

    private GoTable(ElfFile elf, Bytes bytes, long address) {
        this.elf = elf;
        this.bytes = bytes;
        since120 = bytes.i32(0) == MAGIC_1_20;
        instructionSize = bytes.u8(6);
        wordSize = bytes.u8(7);
        count = bytes.cursor(header(FUNCTIONS)).count(header(FUNCTION_COUNT), 2 * Integer.BYTES);
        entries = readEntries();
        functions = new GoFunction[count];
        GoModule module = GoModule.find(elf, address, address + header(NAMES));
        textStart = module != null ? module.textStart() : header(TEXT_START);
        functionData = module == null ? 0 : findFunctionData(module);
    }

    /** Null unless the file is a Go program with such a table. */
    public static @Nullable GoTable of(ElfFile elf) {
        if (elf.section(".go.buildinfo") == null && elf.section(".gopclntab") == null) {
            return null;
        }
        // In a position-independent program, the system's linker may have merged it into another section.
        for (String name : List.of(".gopclntab", ".data.rel.ro.gopclntab", ".data.rel.ro")) {
            Section section = elf.section(name);
            Bytes data = section == null ? Bytes.EMPTY : elf.data(section);
            for (long at = 0; section != null && data.holds(at, FIRST_WORD); at += elf.wordSize()) {
                if (isHeader(data, at, elf.wordSize())) {
                    GoTable table = new GoTable(elf, data.slice(at, data.size() - at), section.address() + at);
                    return table.textStart == 0 ? null : table;
                }
            }
        }
        return null;
    }

    private static boolean isHeader(Bytes data, long at, int wordSize) {
        int magic = data.i32(at);
        return (magic == MAGIC_1_18 || magic == MAGIC_1_20) && data.u16(at + 4) == 0 && data.u8(at + 7) == wordSize;
    }

    private long header(int word) {
        return bytes.word(FIRST_WORD + (long) word * wordSize, wordSize);
    }

    /** Each entry is followed by the place of its function's record. */
    private int[] readEntries() {
        int[] pairs = new int[2 * count + 1];
        bytes.buffer(header(FUNCTIONS), 4L * pairs.length).asIntBuffer().get(pairs);
        int[] offsets = new int[count + 1];
        for (int index = 0; index <= count; index++) {
            offsets[index] = pairs[2 * index];
        }
        return offsets;
    }

    /** Its place in the module's record changes with Go's version, so each candidate is tried on some functions. */
    private long findFunctionData(GoModule module) {
        List<GoFunction> witnesses = new ArrayList<>();
        for (int index = 0; index < count && witnesses.size() < WITNESSES; index++) {
            GoFunction function = function(index);
            if (function.hasInlinedCalls()) {
                witnesses.add(function);
            }
        }
        for (long candidate : module.functionDataCandidates()) {
            long offset = elf.offsetOf(candidate);
            boolean fits = offset > 0;
            for (GoFunction witness : witnesses) {
                fits = fits && witness.hasInlineTreeIn(elf.bytes(), offset);
            }
            if (fits) {
                return offset;
            }
        }
        return 0;
    }

    /** Null outside Go's own code. */
    public @Nullable GoFunction functionAt(long address) {
        long offset = address - textStart;
        if (count == 0 || offset < entryOffset(0) || offset >= entryOffset(count)) {
            return null;
        }
        int low = 0;
        int high = count;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (entryOffset(middle) <= offset) {
                low = middle;
            } else {
                high = middle;
            }
        }
        GoFunction function = function(low);
        return function.frameSizeAt(address) < 0 ? null : function;
    }

    /** The innermost inlined frame first, the function that holds them last; empty outside Go's own code. */
    public List<GoFunction.Place> placesAt(long address) {
        GoFunction function = functionAt(address);
        return function == null ? List.of() : function.placesAt(address, elf.bytes(), functionData);
    }

    private long entryOffset(int index) {
        return Integer.toUnsignedLong(entries[index]);
    }

    private GoFunction function(int index) {
        GoFunction function = functions[index];
        if (function == null) {
            long record = header(FUNCTIONS) + bytes.u32(header(FUNCTIONS) + 8L * index + 4);
            function = new GoFunction(this, record, textStart + entryOffset(index), textStart + entryOffset(index + 1));
            functions[index] = function;
        }
        return function;
    }

    private String string(long offset) {
        return strings.computeIfAbsent(offset, bytes::string);
    }

    String name(long offset) {
        return string(header(NAMES) + offset);
    }

    boolean startsName(long offset) {
        return offset > 0 && offset < header(UNITS) - header(NAMES) && bytes.u8(header(NAMES) + offset - 1) == 0;
    }

    @Nullable
    String file(long index) {
        int offset = bytes.i32(header(UNITS) + 4 * index);
        return offset < 0 ? null : string(header(FILES) + offset);
    }

    /** The list at an offset, which is 0 for none. */
    GoValues values(long list, long functionSize) {
        return list == 0
                ? GoValues.EMPTY
                : GoValues.read(bytes.cursor(header(VALUES) + list), instructionSize, functionSize);
    }
}
