package offbox.elf;

import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** What the dynamic linker reads, which is all that is left of a file whose section headers were stripped. */
public final class DynamicSegment {
    private static final int HASH = 4;
    private static final int STRINGS = 5;
    private static final int SYMBOLS = 6;
    private static final int STRINGS_SIZE = 10;
    private static final int SONAME = 14;
    private static final int GNU_HASH = 0x6ffffef5;

    private final ElfFile file;
    private final Bytes bytes;
    private final int word;

    public DynamicSegment(ElfFile file) {
        this.file = file;
        this.bytes = file.bytes();
        this.word = file.wordSize();
    }

    /** The name by which programs ask for this library, or null. */
    public @Nullable String libraryName() {
        long strings = place(STRINGS);
        long name = value(SONAME);
        return strings < 0 || name < 0 || !bytes.holds(strings + name, 1) ? null : bytes.string(strings + name);
    }

    @Nullable
    SymbolSection symbols() {
        long symbols = place(SYMBOLS);
        long strings = place(STRINGS);
        if (symbols < 0 || strings < 0) {
            return null;
        }
        return new SymbolSection(
                file,
                bytes.slice(symbols, symbolCount() * SymbolSection.entrySize(file)),
                bytes.slice(strings, value(STRINGS_SIZE)),
                Bytes.EMPTY,
                Bytes.EMPTY);
    }

    /** Only the hash tables tell. In the GNU one, the last symbol ends the chain of the highest bucket. */
    private long symbolCount() {
        long table = place(GNU_HASH);
        if (table < 0) {
            return place(HASH) < 0 ? 0 : bytes.u32(place(HASH) + 4);
        }
        long firstHashed = bytes.u32(table + 4);
        long buckets = table + 16 + bytes.u32(table + 8) * word;
        long chains = buckets + 4 * bytes.u32(table);
        long last = 0;
        for (long bucket = buckets; bucket < chains; bucket += 4) {
            last = Math.max(last, bytes.u32(bucket));
        }
        if (last < firstHashed) {
            return firstHashed;
        }
        while ((bytes.i32(chains + 4 * (last - firstHashed)) & 1) == 0) {
            last++;
        }
        return last + 1;
    }

    private long place(int tag) {
        long address = value(tag);
        return address == -1 ? -1 : file.offsetOf(address);
    }

    private long value(int tag) {
        for (Segment segment : file.segments()) {
            if (segment.type() == Segment.DYNAMIC && bytes.holds(segment.offset(), segment.fileSize())) {
                return value(bytes.slice(segment.offset(), segment.fileSize()), tag);
            }
        }
        return -1;
    }

    private long value(Bytes entries, int tag) {
        for (long entry = 0; entries.holds(entry, 2L * word) && entries.word(entry, word) != 0; entry += 2L * word) {
            if (entries.word(entry, word) == tag) {
                return entries.word(entry + word, word);
            }
        }
        return -1;
    }
}
