package offbox.elf;

import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;

/** Reads the tables of segments and sections. */
final class ElfHeaders {
    /** Stands for a number too large for its field, which is then kept in section 0. */
    private static final int ESCAPE = 0xffff;

    private static final int MOST_SECTIONS = 1 << 20;
    private static final int LONGEST_SECTION_NAME = 256;

    private final Bytes file;
    private final int word;
    private final long segmentTable;
    private final long sectionTable;
    private final int segmentEntrySize;
    private final int segmentCount;
    private final int sectionEntrySize;
    private final int sectionCount;
    private final int namesIndex;

    ElfHeaders(Bytes file, int word) {
        this.file = file;
        this.word = word;
        Cursor header = file.cursor(24 + word);
        segmentTable = header.word(word);
        sectionTable = header.word(word);
        header.skip(6);
        segmentEntrySize = header.u16();
        segmentCount = header.u16();
        sectionEntrySize = header.u16();
        sectionCount = header.u16();
        namesIndex = header.u16();
    }

    List<Segment> segments() {
        long count = segmentCount == ESCAPE ? section(0, Bytes.EMPTY).info() : segmentCount;
        requireTable("segments", segmentTable, count, segmentEntrySize, word == 8 ? 56 : 32);
        List<Segment> segments = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            long entry = segmentTable + i * segmentEntrySize;
            segments.add(new Segment(
                    file.i32(entry),
                    file.i32(entry + (word == 8 ? 4 : 24)),
                    file.word(entry + word, word),
                    file.word(entry + 2L * word, word),
                    file.word(entry + 4L * word, word),
                    file.word(entry + 5L * word, word)));
        }
        return List.copyOf(segments);
    }

    List<Section> sections() {
        if (sectionTable == 0) {
            return List.of();
        }
        requireTable("sections", sectionTable, 1, sectionEntrySize, word == 8 ? 64 : 40);
        Section first = section(0, Bytes.EMPTY);
        long count = sectionCount == 0 ? first.size() : sectionCount;
        requireTable("sections", sectionTable, count, sectionEntrySize, 0);
        int namesAt = namesIndex == ESCAPE ? first.link() : namesIndex;
        Bytes names = Bytes.EMPTY;
        if (namesAt > 0 && namesAt < count) {
            Section table = section(namesAt, Bytes.EMPTY);
            names = file.slice(table.offset(), table.size());
        }
        List<Section> sections = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            sections.add(section(i, names));
        }
        return List.copyOf(sections);
    }

    private Section section(int index, Bytes names) {
        long entry = sectionTable + (long) index * sectionEntrySize;
        long nameAt = file.u32(entry);
        long afterSize = entry + 8 + 4L * word;
        return new Section(
                index,
                nameAt < names.size()
                        ? names.string(nameAt, Math.min(names.size() - nameAt, LONGEST_SECTION_NAME))
                        : "",
                file.i32(entry + 4),
                file.word(entry + 8, word),
                file.word(entry + 8 + word, word),
                file.word(entry + 8 + 2L * word, word),
                file.word(entry + 8 + 3L * word, word),
                file.i32(afterSize),
                file.i32(afterSize + 4),
                file.word(afterSize + 8, word),
                file.word(afterSize + 8 + word, word));
    }

    private void requireTable(String what, long offset, long count, int entrySize, int leastEntrySize) {
        if (count != 0
                && (count < 0
                        || count > MOST_SECTIONS
                        || entrySize < leastEntrySize
                        || !file.holds(offset, count * entrySize))) {
            throw new MalformedException("its table of " + what + " is cut off or damaged");
        }
    }
}
