package offbox.symbols.listing;

import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.info.SourceFrame;
import org.jspecify.annotations.Nullable;

/** A jit-PID.dump: each function with the time of its loading, and perhaps its source lines. */
public final class JitDump extends JitCode {
    private static final int MAGIC = 0x4A695444;
    private static final int HEADER_SIZE = 40;
    private static final int RECORD_HEADER_SIZE = 16;
    private static final int LOAD = 0;
    private static final int MOVE = 1;
    private static final int LINES = 2;
    private static final int LOAD_NAME = 56;
    private static final int MOVE_SIZE = 64;
    private static final int FIRST_LINE = 32;
    private static final int LONGEST_NAME = 1 << 16;
    /** What V8 writes into the header's padding. */
    private static final int V8_MARK = 0xdeadbeef;
    /** V8 adds this to the address of each line, for where "perf inject" puts the code in its ELF files. */
    private static final int V8_LINE_SHIFT = 64;

    private final Bytes file;

    /** Whether times count CPU cycles, which cannot be held against a sample's. */
    private final boolean inCycles;

    /** Where the line record of each load record is. */
    private final Map<Long, Long> linesOfLoad = new HashMap<>();

    private JitDump(Bytes file) {
        this.file = file;
        this.inCycles = (file.u64(32) & 1) != 0;
    }

    static boolean isJitDump(Bytes start) {
        return start.size() >= HEADER_SIZE && (start.i32(0) == MAGIC || start.i32(0) == Integer.reverseBytes(MAGIC));
    }

    /** Reads up to the last whole record: the process may have been killed in the middle of one. */
    public static JitDump parse(Bytes content) {
        Bytes little = content.withOrder(ByteOrder.LITTLE_ENDIAN);
        if (!isJitDump(little)) {
            throw new MalformedException("it is not a jitdump file");
        }
        JitDump dump = new JitDump(little.i32(0) == MAGIC ? little : content.withOrder(ByteOrder.BIG_ENDIAN));
        dump.readRecords();
        dump.finish();
        return dump;
    }

    private void readRecords() {
        Map<Long, Long> linesByAddress = new HashMap<>();
        Map<Long, Long> loadByIndex = null;
        long record = Math.max(file.u32(8), HEADER_SIZE);
        while (file.holds(record, RECORD_HEADER_SIZE) && size() < MOST_FUNCTIONS) {
            long size = file.u32(record + 4);
            if (size < RECORD_HEADER_SIZE || !file.holds(record, size)) {
                return;
            }
            int kind = file.i32(record);
            if (kind == LINES && size >= FIRST_LINE && linesByAddress.size() < MOST_FUNCTIONS / 8) {
                linesByAddress.put(file.u64(record + 16), record);
            } else if (kind == LOAD && size > LOAD_NAME) {
                load(record, linesByAddress.remove(file.u64(record + 32)));
                if (loadByIndex != null) {
                    loadByIndex.put(file.u64(record + 48), record);
                }
            } else if (kind == MOVE && size >= MOVE_SIZE) {
                // Few compilers move code, so the index is made only for one that does.
                loadByIndex = loadByIndex == null ? indexLoads() : loadByIndex;
                Long load = loadByIndex.get(file.u64(record + 56));
                if (load != null) {
                    add(file.u64(record + 40), file.u64(record + 48), timeOf(record), load);
                }
            }
            record += size;
        }
    }

    private void load(long record, @Nullable Long lines) {
        add(file.u64(record + 32), file.u64(record + 40), timeOf(record), record);
        if (lines != null) {
            linesOfLoad.put(record, lines);
        }
    }

    private Map<Long, Long> indexLoads() {
        Map<Long, Long> loads = new HashMap<>();
        for (int row = 0; row < size(); row++) {
            loads.put(file.u64(place(row) + 48), place(row));
        }
        return loads;
    }

    private long timeOf(long record) {
        return inCycles ? 0 : file.u64(record + 8);
    }

    @Override
    public boolean isTimed() {
        return !inCycles;
    }

    @Override
    String name(int row) {
        long record = place(row);
        return file.string(record + LOAD_NAME, Math.min(file.u32(record + 4) - LOAD_NAME, LONGEST_NAME));
    }

    @Override
    public SourceFrame frame(int row, long address, boolean lines) {
        SourceFrame frame = new SourceFrame(name(row), null, 0);
        Long record = lines ? linesOfLoad.get(place(row)) : null;
        try {
            // Lines are given for the address at which the code was first loaded.
            long first = file.u64(place(row) + 32) + (file.i32(16) == V8_MARK ? V8_LINE_SHIFT : 0);
            return record == null ? frame : withLine(frame, record, first + address - start(row));
        } catch (MalformedException e) {
            return frame;
        }
    }

    /** Entries of address, line, column and file; a file name of the one byte 0xff repeats the one before. */
    private SourceFrame withLine(SourceFrame unplaced, long record, long address) {
        Bytes body = file.slice(record, file.u32(record + 4));
        Cursor entries = body.cursor(FIRST_LINE);
        String fileName = null;
        int line = 0;
        for (long left = body.u64(24); left > 0 && entries.u64() <= address; left--) {
            line = entries.i32();
            boolean repeated = body.u8(entries.skip(4).position()) == 0xff;
            String name = entries.string();
            // Node 20 writes freed memory for some names, and the NULs in that put all that follows out of step.
            if (!repeated && !isText(name)) {
                return unplaced;
            }
            fileName = repeated ? fileName : name;
        }
        return fileName == null ? unplaced : new SourceFrame(unplaced.name(), fileName, Math.max(line, 0));
    }

    private static boolean isText(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) < ' ' || name.charAt(i) == '\ufffd') {
                return false;
            }
        }
        return !name.isEmpty();
    }
}
