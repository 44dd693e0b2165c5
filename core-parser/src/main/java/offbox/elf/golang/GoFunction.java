package offbox.elf.golang;

import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/** One function of a {@link GoTable}. */
public final class GoFunction {
    // The fields of its record.
    private static final int NAME = 4;
    private static final int FRAME_SIZES = 16;
    private static final int FILES = 20;
    private static final int LINES = 24;
    private static final int LIST_COUNT = 28;
    private static final int UNIT = 32;

    private static final int OUTERMOST = 1;
    private static final int WRITES_STACK_POINTER = 2;

    /** Of the lists that follow the record, the one that says which inlined call an instruction belongs to. */
    private static final int INLINE_INDEXES = 2;
    /** Of the offsets that follow those lists, the one of the inlined calls. */
    private static final int INLINE_TREE = 3;

    private static final int DEEPEST_INLINING = 256;

    private record Source(GoValues files, GoValues lines, GoValues inlineIndexes) {}

    /** A line of a function, be it inlined or not. */
    public record Place(String function, @Nullable String file, int line) {}

    private final GoTable table;
    private final long record;
    private final long recordEnd;
    private final long start;
    private final long end;

    // Read when first needed, perhaps by several threads. All are immutable.
    private @Nullable String name;
    private @Nullable GoValues frameSizes;
    private @Nullable Source source;

    GoFunction(GoTable table, long record, long start, long end) {
        this.table = table;
        this.record = record;
        this.recordEnd = record + (table.since120 ? 44 : 40);
        this.start = start;
        this.end = end;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public String name() {
        String known = name;
        if (known == null) {
            known = table.name(field(NAME));
            name = known;
        }
        return known;
    }

    /** Whether Go's own tracebacks end here. */
    public boolean isOutermost() {
        return (table.bytes.u8(recordEnd - 3) & OUTERMOST) != 0;
    }

    /** Whether it sets the stack pointer at will, so that its frame sizes may not hold. */
    public boolean switchesStacks() {
        return (table.bytes.u8(recordEnd - 3) & WRITES_STACK_POINTER) != 0;
    }

    /** How far the stack pointer has moved since the first instruction; -1 in the padding after the last. */
    public int frameSizeAt(long address) {
        GoValues known = frameSizes;
        if (known == null) {
            known = values(field(FRAME_SIZES));
            frameSizes = known;
        }
        return known.at(address - start);
    }

    boolean hasInlinedCalls() {
        return field(LIST_COUNT) > INLINE_INDEXES && table.bytes.u8(recordEnd - 1) > INLINE_TREE && inlineTree() >= 0;
    }

    private int inlineTree() {
        return table.bytes.i32(recordEnd + 4 * (field(LIST_COUNT) + INLINE_TREE));
    }

    /** Whether a plausible inlined call is found, if the data of all functions is taken to start at this offset. */
    boolean hasInlineTreeIn(Bytes file, long functionData) {
        long call = functionData + inlineTree();
        return file.holds(call, callSize())
                && table.startsName(nameOfCall(file, call))
                && placeOfCall(file, call) < end - start;
    }

    /** With a {@code functionData} of 0, inlined calls are left out. */
    List<Place> placesAt(long address, Bytes file, long functionData) {
        List<Place> places = new ArrayList<>();
        long distance = address - start;
        GoValues indexes = functionData == 0 ? GoValues.EMPTY : source().inlineIndexes();
        for (int index = indexes.at(distance); index >= 0; index = indexes.at(distance)) {
            if (places.size() == DEEPEST_INLINING) {
                throw new MalformedException("its inlined calls form a cycle");
            }
            long call = functionData + inlineTree() + (long) index * callSize();
            places.add(place(table.name(nameOfCall(file, call)), distance));
            distance = placeOfCall(file, call);
        }
        places.add(place(name(), distance));
        return places;
    }

    private int callSize() {
        return table.since120 ? 16 : 20;
    }

    private long nameOfCall(Bytes file, long call) {
        return file.u32(call + (table.since120 ? 4 : 12));
    }

    /** The distance from the function's start of an instruction that has the line of the call. */
    private long placeOfCall(Bytes file, long call) {
        return file.u32(call + (table.since120 ? 8 : 16));
    }

    private Place place(String function, long distance) {
        int file = source().files().at(distance);
        int line = source().lines().at(distance);
        return new Place(function, file < 0 ? null : table.file(field(UNIT) + file), Math.max(0, line));
    }

    private Source source() {
        Source known = source;
        if (known == null) {
            long indexes = hasInlinedCalls() ? table.bytes.u32(recordEnd + 4 * INLINE_INDEXES) : 0;
            known = new Source(values(field(FILES)), values(field(LINES)), values(indexes));
            source = known;
        }
        return known;
    }

    private GoValues values(long list) {
        return table.values(list, end - start);
    }

    private long field(int offset) {
        return table.bytes.u32(record + offset);
    }
}
