package offbox.dwarf.info;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.DebugSection;
import org.jspecify.annotations.Nullable;

/** Where each unit of a file starts. A unit is read when it is first asked for. */
final class UnitTable {
    /** What .debug_aranges says; it often leaves units out. */
    final UnitRanges listed;

    private final DebugFile file;
    private final long[] offsets;
    private final AtomicReferenceArray<@Nullable Unit> units;

    UnitTable(DebugFile file) {
        this.file = file;
        this.listed = new UnitRanges(file);
        this.offsets = findUnits(file.section(DebugSection.INFO), listed.sortedUnitOffsets());
        this.units = new AtomicReferenceArray<>(offsets.length);
    }

    int size() {
        return offsets.length;
    }

    long offset(int index) {
        return offsets[index];
    }

    Unit get(int index) {
        Unit unit = units.get(index);
        if (unit != null) {
            return unit;
        }
        Unit read = new Unit(file, offsets[index]);
        Unit earlier = units.compareAndExchange(index, null, read);
        return earlier != null ? earlier : read;
    }

    Unit containing(long offset) {
        int found = Arrays.binarySearch(offsets, offset);
        int index = found >= 0 ? found : -found - 2;
        if (index < 0) {
            throw new MalformedException("a reference points to no unit");
        }
        return get(index);
    }

    /** Hops from length to length. The starts that are known besides get past a length that is damaged. */
    private static long[] findUnits(Bytes info, long[] knownStarts) {
        long[] starts = new long[16];
        int count = 0;
        int known = 0;
        long offset = 0;
        while (info.holds(offset, 12)) {
            if (count == starts.length) {
                starts = Arrays.copyOf(starts, count * 2);
            }
            starts[count++] = offset;
            while (known < knownStarts.length && knownStarts[known] <= offset) {
                known++;
            }
            long length = info.u32(offset);
            long next = length == 0xffffffffL ? offset + 12 + info.u64(offset + 4) : offset + 4 + length;
            if (next <= offset + 4) {
                next = info.size();
            }
            offset = known < knownStarts.length ? Math.min(next, knownStarts[known]) : next;
        }
        return Arrays.copyOf(starts, count);
    }
}
