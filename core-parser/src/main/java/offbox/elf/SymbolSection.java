package offbox.elf;

import java.nio.ByteBuffer;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/** The entries of one {@code .symtab} or {@code .dynsym}, read in place. */
final class SymbolSection {
    static final int NO_TYPE = 0;
    static final int FUNCTION = 2;
    static final int FILE = 4;
    static final int INDIRECT_FUNCTION = 10;
    static final int GLOBAL = 1;
    static final int WEAK = 2;

    private static final int FIRST_RESERVED_SECTION = 0xff00;
    private static final int EXTENDED_SECTION = 0xffff;
    private static final int VERSIONS = 0x6fffffff;
    private static final int LONGEST_NAME = 1 << 16;

    final ElfFile file;
    final int count;

    private final ByteBuffer entries;
    private final Bytes strings;
    private final Bytes extendedSections;
    private final Bytes versions;
    private final boolean wide;
    private final int entrySize;

    SymbolSection(ElfFile file, Bytes entries, Bytes strings, Bytes extendedSections, Bytes versions) {
        this.file = file;
        this.entries = entries.buffer(0, entries.size());
        this.strings = strings;
        this.extendedSections = extendedSections;
        this.versions = versions;
        wide = file.wordSize() == 8;
        entrySize = entrySize(file);
        count = (int) (entries.size() / entrySize);
    }

    static int entrySize(ElfFile file) {
        return file.wordSize() == 8 ? 24 : 16;
    }

    /** The file's table of that section type, or null. */
    static @Nullable SymbolSection ofType(ElfFile file, int type) {
        List<Section> sections = file.sections();
        for (Section table : sections) {
            if (table.type() == type) {
                if (table.link() < 0 || table.link() >= sections.size()) {
                    throw new MalformedException("its symbol table has no names");
                }
                return new SymbolSection(
                        file,
                        file.data(table),
                        file.data(sections.get(table.link())),
                        companion(file, table, Section.SYMTAB_SHNDX),
                        companion(file, table, VERSIONS));
            }
        }
        return sections.isEmpty() && type == Section.DYNSYM ? new DynamicSegment(file).symbols() : null;
    }

    private static Bytes companion(ElfFile file, Section table, int type) {
        for (Section section : file.sections()) {
            if (section.type() == type && section.link() == table.index()) {
                return file.data(section);
            }
        }
        return Bytes.EMPTY;
    }

    long value(int index) {
        return wide ? entries.getLong(index * entrySize + 8) : entries.getInt(index * entrySize + 4) & 0xffffffffL;
    }

    long size(int index) {
        return wide ? entries.getLong(index * entrySize + 16) : entries.getInt(index * entrySize + 8) & 0xffffffffL;
    }

    int type(int index) {
        return entries.get(index * entrySize + (wide ? 4 : 12)) & 0xf;
    }

    int binding(int index) {
        return (entries.get(index * entrySize + (wide ? 4 : 12)) >> 4) & 0xf;
    }

    /** Whether only its own source file can see it. Linkers make hidden symbols local too, but keep their mark. */
    boolean isStatic(int index) {
        return binding(index) == 0 && (entries.get(index * entrySize + (wide ? 5 : 13)) & 3) == 0;
    }

    /** The index of its section; 0 if it is undefined or absolute. */
    int section(int index) {
        int section = entries.getShort(index * entrySize + (wide ? 6 : 14)) & 0xffff;
        if (section < FIRST_RESERVED_SECTION) {
            return section;
        }
        return section == EXTENDED_SECTION && extendedSections.holds(4L * index, 4)
                ? Math.max(extendedSections.i32(4L * index), 0)
                : 0;
    }

    /** Empty if the name lies outside the strings. */
    String name(int index) {
        long offset = nameOffset(index);
        return offset < strings.size() ? strings.string(offset, Math.min(strings.size() - offset, LONGEST_NAME)) : "";
    }

    boolean isNamed(int index, String ascii) {
        long offset = nameOffset(index);
        return strings.holds(offset, ascii.length() + 1)
                && strings.u8(offset + ascii.length()) == 0
                && strings.string(offset, ascii.length()).equals(ascii);
    }

    /** Whether it has no name, or is an assembler's mark: {@code $x}, {@code $d.1}, {@code .L5}. */
    boolean isMark(int index) {
        long offset = nameOffset(index);
        if (!strings.holds(offset, 2)) {
            return true;
        }
        int first = strings.u8(offset);
        return first == 0 || first == '$' || (first == '.' && strings.u8(offset + 1) == 'L');
    }

    /** Whether it is kept only for programs linked long ago, as {@code cfree} is beside {@code free}. */
    boolean isOldVersion(int index, String name) {
        return (versions.holds(2L * index, 2) && versions.u16(2L * index) >= 0x8000)
                || (name.indexOf('@') > 0 && !name.contains("@@"));
    }

    private long nameOffset(int index) {
        return entries.getInt(index * entrySize) & 0xffffffffL;
    }
}
