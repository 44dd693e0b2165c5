package offbox.dwarf.info;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.DebugSection;
import offbox.dwarf.encoding.FieldSizes;
import offbox.dwarf.encoding.SectionReader;
import org.jspecify.annotations.Nullable;

/** A unit's line program, run once: the file and line of each address. */
final class LineTable {
    private static final int EXTENDED = 0;
    private static final int COPY = 1;
    private static final int ADVANCE_PC = 2;
    private static final int ADVANCE_LINE = 3;
    private static final int SET_FILE = 4;
    private static final int CONST_ADD_PC = 8;
    private static final int FIXED_ADVANCE_PC = 9;
    private static final int END_SEQUENCE = 1;
    private static final int SET_ADDRESS = 2;

    final FileTable files;

    private final DebugFile debugFile;
    private final FieldSizes encoding;
    private final int instructionSize;
    private final int lineBase;
    private final int lineRange;
    private final int firstSpecialOpcode;
    private final int[] operandCounts;
    private final AddressIndex sequences;

    private long[] addresses = new long[256];

    /** The file's number in the upper half, the line in the lower. */
    private long[] places = new long[256];

    private int rowCount;

    /** The first row of each sequence, and of the one being read. */
    private int[] firstRows = new int[16];

    private int sequenceCount;

    /** By a sequence's first row, the place that it opens with, which a later row at that address may replace. */
    private final Int2LongOpenHashMap openings = new Int2LongOpenHashMap();

    private long address;
    private int file = 1;
    private int line = 1;

    /** @param withRows false to read only the list of files */
    LineTable(Unit unit, boolean withRows) {
        debugFile = unit.file;
        long offset = unit.root.value(Attribute.LINE_TABLE);
        SectionReader in = new SectionReader(debugFile.section(DebugSection.LINES), offset, SectionReader.PASS);
        int offsetSize = in.enterUnit();
        int version = (int) in.unsigned(2);
        in.skip(version >= 5 ? 2 : 0); // sizes of address and segment
        encoding = new FieldSizes(version, unit.encoding.addressSize(), offsetSize);
        long headerLength = in.unsigned(offsetSize);
        long program = in.position() + headerLength;
        instructionSize = in.u8();
        in.skip(version >= 4 ? 2 : 1); // operations per instruction, and whether rows start as statements
        lineBase = (byte) in.u8();
        lineRange = in.u8();
        firstSpecialOpcode = in.u8();
        if (lineRange == 0) {
            throw new MalformedException("a line table has a line range of 0");
        }
        operandCounts = new int[firstSpecialOpcode];
        for (int opcode = 1; opcode < firstSpecialOpcode; opcode++) {
            operandCounts[opcode] = in.u8();
        }
        files = new FileTable(unit, in, encoding);
        in.seek(program);
        AddressIndex.Builder ranges = new AddressIndex.Builder();
        while (withRows && in.remaining() > 0) {
            step(in, ranges);
        }
        sequences = ranges.build();
        addresses = Arrays.copyOf(addresses, rowCount);
        places = Arrays.copyOf(places, rowCount);
    }

    /** The row that covers an address, or -1. Where the linker folded functions, each left rows: takes those of {@code function}. */
    int rowAt(long elfAddress, @Nullable Declaration function) {
        int sequence = sequences.lowestAt(elfAddress);
        if (sequence < 0) {
            return -1;
        }
        if (function != null && sequences.highestAt(elfAddress) != sequence) {
            int nearest = Integer.MAX_VALUE;
            for (int twin : sequences.allAt(elfAddress)) {
                int distance = distance(firstRows[twin], function);
                if (distance < nearest) {
                    nearest = distance;
                    sequence = twin;
                }
            }
        }
        return AddressIndex.lastAtOrBefore(addresses, firstRows[sequence], firstRows[sequence + 1], elfAddress);
    }

    long file(int row) {
        return places[row] >> 32;
    }

    int line(int row) {
        return Math.max(0, (int) places[row]);
    }

    /** How many lines after a function's declaration a sequence opens. */
    private int distance(int firstRow, Declaration function) {
        long opening = openings.get(firstRow);
        int lines = (int) opening - function.line();
        return lines >= 0 && Objects.equals(files.path(opening >> 32), function.file()) ? lines : Integer.MAX_VALUE;
    }

    private void step(SectionReader in, AddressIndex.Builder ranges) {
        int opcode = in.u8();
        if (opcode >= firstSpecialOpcode) {
            int special = opcode - firstSpecialOpcode;
            address += (long) (special / lineRange) * instructionSize;
            line += lineBase + special % lineRange;
            addRow();
            return;
        }
        switch (opcode) {
            case EXTENDED -> stepExtended(in, ranges);
            case COPY -> addRow();
            case ADVANCE_PC -> address += in.uleb() * instructionSize;
            case ADVANCE_LINE -> line += (int) in.sleb();
            case SET_FILE -> file = (int) in.uleb();
            case CONST_ADD_PC -> address += (long) ((255 - firstSpecialOpcode) / lineRange) * instructionSize;
            case FIXED_ADVANCE_PC -> address += in.unsigned(2);
            default -> {
                for (int i = operandCounts[opcode]; i > 0; i--) {
                    in.uleb();
                }
            }
        }
    }

    private void stepExtended(SectionReader in, AddressIndex.Builder ranges) {
        long length = in.uleb();
        if (length == 0) {
            return;
        }
        int opcode = in.u8();
        if (opcode == SET_ADDRESS && length > 1 && length <= 1 + Long.BYTES) {
            address = in.unsigned((int) length - 1);
            return;
        }
        in.skipBlock(length - 1);
        if (opcode == END_SEQUENCE) {
            endSequence(ranges);
        }
    }

    /** Of several rows at one address the last one counts. */
    private void addRow() {
        long place = ((long) file << 32) | (line & 0xffffffffL);
        if (rowCount == firstRows[sequenceCount]) {
            openings.put(rowCount, place);
        }
        if (rowCount > firstRows[sequenceCount] && addresses[rowCount - 1] == address) {
            rowCount--;
        } else if (rowCount == addresses.length) {
            addresses = Arrays.copyOf(addresses, rowCount * 2);
            places = Arrays.copyOf(places, rowCount * 2);
        }
        addresses[rowCount] = address;
        places[rowCount++] = place;
    }

    private void endSequence(AddressIndex.Builder ranges) {
        int first = firstRows[sequenceCount];
        if (rowCount == first || debugFile.isDiscarded(addresses[first], encoding)) {
            rowCount = first;
        } else {
            ranges.add(addresses[first], address, sequenceCount++);
            if (sequenceCount == firstRows.length) {
                firstRows = Arrays.copyOf(firstRows, sequenceCount * 2);
            }
            firstRows[sequenceCount] = rowCount;
        }
        address = 0;
        file = 1;
        line = 1;
    }
}
