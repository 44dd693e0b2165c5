package offbox.dwarf.info;

import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.Attributes;
import offbox.dwarf.encoding.DebugSection;
import offbox.dwarf.encoding.FieldSizes;
import offbox.dwarf.encoding.Form;
import offbox.dwarf.encoding.SectionReader;
import org.jspecify.annotations.Nullable;

/** Collects the address ranges of a unit's entries, leaving out code that the linker discarded. */
final class RangeReader {
    private static final int END_OF_LIST = 0;
    private static final int BASE_INDEX = 1;
    private static final int START_INDEX_END_INDEX = 2;
    private static final int START_INDEX_LENGTH = 3;
    private static final int OFFSET_PAIR = 4;
    private static final int BASE_ADDRESS = 5;
    private static final int START_END = 6;
    private static final int START_LENGTH = 7;

    private final Unit unit;
    private final FieldSizes encoding;
    private final AddressIndex.Builder ranges;
    private final long unitBase;
    private @Nullable SectionReader lists;

    RangeReader(Unit unit, AddressIndex.Builder ranges) {
        this.unit = unit;
        this.encoding = unit.encoding;
        this.ranges = ranges;
        Unit linked = unit.linked();
        this.unitBase = linked.root.has(Attribute.LOW_PC) ? linked.address(linked.root, Attribute.LOW_PC) : 0;
    }

    void add(Attributes entry, int id) {
        if (entry.has(Attribute.RANGES)) {
            if (encoding.version() >= 5) {
                addList(listAt(entry), id);
            } else {
                addPairs(pairsAt(entry), id);
            }
        } else if (entry.has(Attribute.LOW_PC) && entry.has(Attribute.HIGH_PC)) {
            long start = unit.address(entry, Attribute.LOW_PC);
            boolean isAddress = Form.isAddress(entry.form(Attribute.HIGH_PC));
            add(start, isAddress ? unit.address(entry, Attribute.HIGH_PC) : start + entry.value(Attribute.HIGH_PC), id);
        }
    }

    private SectionReader pairsAt(Attributes entry) {
        Unit linked = unit.linked();
        long base = unit.file.skeleton == null ? 0 : linked.root.valueOr(Attribute.GNU_RANGES_BASE, 0);
        return seek(linked.file, DebugSection.RANGES, base + entry.value(Attribute.RANGES));
    }

    private SectionReader listAt(Attributes entry) {
        long position = entry.value(Attribute.RANGES);
        if (entry.form(Attribute.RANGES) == Form.RNGLISTX) {
            int size = encoding.offsetSize();
            long base = unit.root.valueOr(Attribute.RANGE_LISTS_BASE, size == 4 ? 12 : 20);
            position = base + unit.file.section(DebugSection.RANGE_LISTS).word(base + position * size, size);
        }
        return seek(unit.file, DebugSection.RANGE_LISTS, position);
    }

    private SectionReader seek(DebugFile file, DebugSection section, long position) {
        if (lists == null) {
            lists = new SectionReader(file.section(section), position, SectionReader.PASS / 4);
        }
        lists.seek(position);
        return lists;
    }

    private void addPairs(SectionReader in, int id) {
        long base = unitBase;
        boolean discarded = false;
        while (true) {
            long start = in.unsigned(encoding.addressSize());
            long end = in.unsigned(encoding.addressSize());
            if (start == 0 && end == 0) {
                return;
            }
            if (start == encoding.allOnesAddress()) {
                base = end;
                // A base of 0 also serves to go back to absolute addresses.
                discarded = base != 0 && unit.file.isDiscarded(base, encoding);
            } else if (!discarded) {
                add(base + start, base + end, id);
            }
        }
    }

    private void addList(SectionReader in, int id) {
        int size = encoding.addressSize();
        long base = unitBase;
        boolean discarded = false;
        for (int kind = in.u8(); kind != END_OF_LIST; kind = in.u8()) {
            switch (kind) {
                case BASE_INDEX, BASE_ADDRESS -> {
                    base = kind == BASE_INDEX ? unit.indexedAddress(in.uleb()) : in.unsigned(size);
                    discarded = unit.file.isDiscarded(base, encoding);
                }
                case OFFSET_PAIR -> {
                    long start = base + in.uleb();
                    long end = base + in.uleb();
                    if (!discarded) {
                        add(start, end, id);
                    }
                }
                case START_INDEX_END_INDEX -> add(unit.indexedAddress(in.uleb()), unit.indexedAddress(in.uleb()), id);
                case START_END -> add(in.unsigned(size), in.unsigned(size), id);
                case START_INDEX_LENGTH, START_LENGTH -> {
                    long start = kind == START_LENGTH ? in.unsigned(size) : unit.indexedAddress(in.uleb());
                    add(start, start + in.uleb(), id);
                }
                default -> throw new MalformedException("range list entry " + kind + " is not known");
            }
        }
    }

    private void add(long start, long end, int id) {
        if (!unit.file.isDiscarded(start, encoding)) {
            ranges.add(start, end, id);
        }
    }
}
