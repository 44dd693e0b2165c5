package offbox.dwarf.frame;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import offbox.arch.Architecture;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/** An .eh_frame or .debug_frame section. A function's entry (FDE) is decoded when an address in it is asked for. */
final class FrameSection implements RuleTable {
    private static final long LONG_FORMAT = 0xffffffffL;
    private static final long NOT_A_FUNCTION = -1;

    /** The functions in order of address: where each starts, and where its entry lies in the section. */
    interface Index {
        int size();

        long start(int function);

        long entry(int function);
    }

    private final Bytes section;
    private final boolean forExceptions;
    private final Architecture arch;
    private final PointerReader pointers;
    private final Map<Long, CommonEntry> commonEntries = new ConcurrentHashMap<>();
    private final Index index;

    /** By function. Threads may overwrite each other's additions, which only costs decoding them again. */
    private final @Nullable Stretch[] decoded;

    /** The addresses at which a rule holds. Most places in a function's body share a few. */
    private record Stretch(
            long from, long to, FrameRule rule, @Nullable Stretch next) {}

    /**
     * Opens a section.
     *
     * @param forExceptions it is .eh_frame
     * @param index the linker's, if there is one
     */
    FrameSection(Bytes section, long address, boolean forExceptions, Architecture arch, @Nullable Index index) {
        this.section = section;
        this.forExceptions = forExceptions;
        this.arch = arch;
        this.pointers = new PointerReader(address, arch.wordSize());
        this.index = index != null ? index : scan();
        decoded = new Stretch[this.index.size()];
    }

    @Override
    public @Nullable FrameRule ruleAt(long address) {
        int low = 0;
        int high = index.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (index.start(middle) <= address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (Stretch known = low == 0 ? null : decoded[low - 1]; known != null; known = known.next()) {
            if (address >= known.from() && address < known.to()) {
                return known.rule();
            }
        }
        return low == 0 ? null : decode(low - 1, address);
    }

    private @Nullable FrameRule decode(int function, long address) {
        long entry = index.entry(function);
        Cursor cursor = section.cursor(entry);
        int end = endOfEntry(cursor);
        CommonEntry common = commonEntryAt(readCommonOffset(cursor, entry));
        long start = pointers.pointer(cursor, common.pointerEncoding);
        long length = pointers.number(cursor, common.pointerEncoding);
        if (address < start || address - start >= length) {
            return null;
        }
        if (common.hasAugmentationData) {
            cursor.skip(cursor.uleb());
        }
        RuleRow row = common.rowAt(cursor, end, start, address);
        FrameRule rule = row.toRule(
                new FrameRule.Origin(start, start + length, common.returnSlot, common.signalFrame, true, section));
        decoded[function] = new Stretch(row.from, Math.min(row.to, start + length), rule, decoded[function]);
        return rule;
    }

    private static int endOfEntry(Cursor cursor) {
        long length = cursor.u32();
        length = length == LONG_FORMAT ? cursor.u64() : length;
        return cursor.count(length, 1) + cursor.position();
    }

    /** Reads the id after an entry's length: where its CIE is, or {@link #NOT_A_FUNCTION} if it is one itself. */
    private long readCommonOffset(Cursor cursor, long entry) {
        int position = cursor.position();
        if (forExceptions) {
            long back = cursor.u32();
            return back == 0 ? NOT_A_FUNCTION : position - back;
        }
        return position - entry > 4 ? cursor.u64() : cursor.i32();
    }

    private CommonEntry commonEntryAt(long offset) {
        CommonEntry common = commonEntries.get(offset);
        if (common == null) {
            Cursor cursor = section.cursor(offset);
            int end = endOfEntry(cursor);
            if (readCommonOffset(cursor, offset) != NOT_A_FUNCTION) {
                throw new MalformedException("an FDE does not point at a CIE");
            }
            common = new CommonEntry(cursor, end, arch, pointers);
            commonEntries.put(offset, common);
        }
        return common;
    }

    private Index scan() {
        LongArrayList starts = new LongArrayList();
        IntArrayList entries = new IntArrayList();
        Cursor cursor = section.cursor(0);
        while (cursor.remaining() >= 8) {
            int entry = cursor.position();
            int end = cursor.position() + cursor.remaining();
            try {
                end = endOfEntry(cursor);
                long start = end - entry > 4 ? readStart(cursor, entry) : NOT_A_FUNCTION;
                // The linker leaves discarded functions at the address 0.
                if (start > 0) {
                    starts.add(start);
                    entries.add(entry);
                }
            } catch (MalformedException e) {
                // A damaged entry costs only its own function, or, if its length is wrong, those after it.
            }
            cursor.seek(end);
        }
        return sorted(starts.toLongArray(), entries.toIntArray());
    }

    private long readStart(Cursor cursor, int entry) {
        long commonOffset = readCommonOffset(cursor, entry);
        if (commonOffset == NOT_A_FUNCTION) {
            return NOT_A_FUNCTION;
        }
        int encoding = commonEntryAt(commonOffset).pointerEncoding;
        long start = pointers.pointer(cursor, encoding);
        return pointers.number(cursor, encoding) > 0 ? start : NOT_A_FUNCTION;
    }

    private static Index sorted(long[] starts, int[] entries) {
        int[] order = new int[starts.length];
        for (int i = 0; i < order.length; i++) {
            order[i] = i;
        }
        IntArrays.stableSort(order, (a, b) -> Long.compare(starts[a], starts[b]));
        return new Index() {
            @Override
            public int size() {
                return order.length;
            }

            @Override
            public long start(int function) {
                return starts[order[function]];
            }

            @Override
            public long entry(int function) {
                return entries[order[function]];
            }
        };
    }
}
