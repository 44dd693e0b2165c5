package offbox.dwarf.info;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import offbox.bytes.Bytes;
import offbox.dwarf.encoding.Abbreviation;
import offbox.dwarf.encoding.AbbreviationTable;
import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.Attributes;
import offbox.dwarf.encoding.DebugSection;
import offbox.dwarf.encoding.FieldSizes;
import offbox.dwarf.encoding.Form;
import offbox.dwarf.encoding.SectionReader;
import org.jspecify.annotations.Nullable;

/** A unit's header and root entry, which together give meaning to the values of its other entries. */
final class Unit {
    private static final int COMPILE = 1;
    private static final int TYPE = 2;
    private static final int SKELETON = 4;
    private static final int SPLIT_COMPILE = 5;
    private static final int SPLIT_TYPE = 6;

    final DebugFile file;
    final long offset;
    final long rootOffset;
    final long end;
    final FieldSizes encoding;
    final Attributes root = new Attributes();

    /** What ties a skeleton to its split unit; 0 for other units. */
    final long splitId;

    /** What {@link Scopes} has found under each entry that it looked into. */
    final Map<Long, long[]> scopes = new ConcurrentHashMap<>();

    private final long abbreviationOffset;
    private volatile @Nullable FileTable files;

    /** Set without a lock: any thread would arrive at an equal table. */
    private volatile @Nullable AbbreviationTable abbreviations;

    Unit(DebugFile file, long offset) {
        this.file = file;
        this.offset = offset;
        SectionReader in = new SectionReader(file.section(DebugSection.INFO), offset, SectionReader.GLANCE);
        int offsetSize = in.enterUnit();
        end = in.position() + in.remaining();
        int version = (int) in.unsigned(2);
        int type = COMPILE;
        int addressSize;
        if (version >= 5) {
            type = in.u8();
            addressSize = in.u8();
            abbreviationOffset = in.unsigned(offsetSize);
        } else {
            abbreviationOffset = in.unsigned(offsetSize);
            addressSize = in.u8();
        }
        encoding = new FieldSizes(version, addressSize, offsetSize);
        long idInHeader = type == SKELETON || type == SPLIT_COMPILE ? in.unsigned(8) : 0;
        if (type == TYPE || type == SPLIT_TYPE) {
            in.skip(8 + offsetSize);
        }
        rootOffset = in.position();
        Bytes declarations = file.section(DebugSection.ABBREVIATIONS);
        root.read(in, Abbreviation.find(declarations, abbreviationOffset, in.uleb(), encoding), encoding);
        splitId = root.valueOr(Attribute.GNU_SPLIT_ID, idInHeader);
    }

    AbbreviationTable abbreviations() {
        AbbreviationTable table = abbreviations;
        if (table == null) {
            table = file.abbreviations(abbreviationOffset, encoding);
            abbreviations = table;
        }
        return table;
    }

    /** The source files that its entries count; null if it has no line table. */
    @Nullable
    FileTable files() {
        FileTable table = files;
        if (table == null && root.has(Attribute.LINE_TABLE)) {
            table = new LineTable(this, false).files;
            files = table;
        }
        return table;
    }

    /** The unit in the binary itself: this one, or its skeleton. */
    Unit linked() {
        return file.skeleton != null ? file.skeleton : this;
    }

    /** Whether names need no qualifying: C, assembly, and Go, whose names hold their package. */
    boolean hasFlatNames() {
        return switch ((int) root.valueOr(Attribute.LANGUAGE, 0)) {
            case 0x01, 0x02, 0x0c, 0x1d, 0x2c, 0x3e, 0x16, 0x8001 -> true;
            default -> false;
        };
    }

    @Nullable
    String string(Attributes entry, int attribute) {
        return entry.has(attribute) ? string(entry.form(attribute), entry.value(attribute)) : null;
    }

    /** Null if the string lies in a file that is missing. */
    @Nullable
    String string(int form, long value) {
        return switch (form) {
            case Form.STRING -> file.section(DebugSection.INFO).string(value);
            case Form.STRP -> file.section(DebugSection.STRINGS).string(value);
            case Form.LINE_STRP -> file.section(DebugSection.LINE_STRINGS).string(value);
            case Form.STRX, Form.STRX1, Form.STRX2, Form.STRX3, Form.STRX4, Form.GNU_STR_INDEX -> indexedString(value);
            case Form.STRP_SUP, Form.GNU_STRP_ALT -> sharedString(value);
            default -> null;
        };
    }

    long address(Attributes entry, int attribute) {
        long value = entry.value(attribute);
        return entry.form(attribute) == Form.ADDR ? value : indexedAddress(value);
    }

    long indexedAddress(long index) {
        Unit linked = linked();
        long position = linked.root.valueOr(Attribute.ADDRESS_BASE, 0) + index * encoding.addressSize();
        return linked.file.section(DebugSection.ADDRESSES).word(position, encoding.addressSize());
    }

    /** The unit that holds the entry's origin; null if it has none, or it is out of reach. */
    @Nullable
    Unit originUnit(Attributes entry) {
        if (!entry.has(Attribute.ORIGIN)) {
            return null;
        }
        int form = entry.form(Attribute.ORIGIN);
        if (Form.isReferenceInUnit(form)) {
            return this;
        }
        DebugFile target = switch (form) {
            case Form.REF_ADDR -> file;
            case Form.GNU_REF_ALT, Form.REF_SUP4, Form.REF_SUP8 -> file.supplement();
            default -> null;
        };
        return target == null ? null : target.units().containing(entry.value(Attribute.ORIGIN));
    }

    long originOffset(Attributes entry) {
        return entry.value(Attribute.ORIGIN) + (Form.isReferenceInUnit(entry.form(Attribute.ORIGIN)) ? offset : 0);
    }

    private @Nullable String sharedString(long position) {
        DebugFile supplement = file.supplement();
        return supplement == null
                ? null
                : supplement.section(DebugSection.STRINGS).string(position);
    }

    private String indexedString(long index) {
        int size = encoding.offsetSize();
        // A split unit names no base: its offsets follow the section's header, which came with version 5.
        long base = root.valueOr(Attribute.STRING_OFFSETS_BASE, encoding.version() >= 5 ? 2L * size : 0);
        long position = file.section(DebugSection.STRING_OFFSETS).word(base + index * size, size);
        return file.section(DebugSection.STRINGS).string(position);
    }
}
