package offbox.dwarf.info;

import java.util.Arrays;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.DebugSection;
import offbox.dwarf.encoding.FieldSizes;
import offbox.dwarf.encoding.SectionReader;

/** The .debug_aranges section: which unit describes an address. */
final class UnitRanges {
    static final long NONE = -1;

    private final AddressIndex index;
    private long[] unitOffsets = new long[16];
    private int count;

    UnitRanges(DebugFile file) {
        AddressIndex.Builder ranges = new AddressIndex.Builder();
        try {
            SectionReader in = new SectionReader(file.section(DebugSection.UNIT_RANGES), 0, SectionReader.PASS);
            while (in.remaining() > 0) {
                readSet(file, in, ranges);
            }
        } catch (MalformedException e) {
            // The units after the damage count as not listed, and are found by their own ranges.
        }
        index = ranges.build();
    }

    /** The offset of the unit, or {@link #NONE}. Of several copies of a function the linker keeps the first. */
    long unitAt(long address) {
        int set = index.lowestAt(address);
        return set < 0 || set >= count ? NONE : unitOffsets[set];
    }

    long[] sortedUnitOffsets() {
        long[] sorted = Arrays.copyOf(unitOffsets, count);
        Arrays.sort(sorted);
        return sorted;
    }

    private void readSet(DebugFile file, SectionReader in, AddressIndex.Builder ranges) {
        long start = in.position();
        int offsetSize = in.enterUnit();
        int version = (int) in.unsigned(2);
        long unitOffset = in.unsigned(offsetSize);
        FieldSizes encoding = new FieldSizes(version, in.u8(), offsetSize);
        int size = encoding.addressSize();
        in.skip(1);
        in.skip((int) ((start - in.position()) & (2L * size - 1)));
        // A pair of zeros ends the set, but a discarded function can look the same.
        while (in.remaining() >= 2L * size) {
            long address = in.unsigned(size);
            long length = in.unsigned(size);
            if (!file.isDiscarded(address, encoding)) {
                ranges.add(address, address + length, count);
            }
        }
        in.leaveUnit();
        if (count == unitOffsets.length) {
            unitOffsets = Arrays.copyOf(unitOffsets, count * 2);
        }
        unitOffsets[count++] = unitOffset;
    }
}
