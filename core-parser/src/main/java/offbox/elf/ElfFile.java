package offbox.elf;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * An ELF file of any word size and byte order, safe to share between threads. Opening reads only the headers. Damage
 * throws {@link MalformedException}, except in the table of sections: code can be used without it.
 */
public final class ElfFile {
    public static final int RELOCATABLE = 1;
    public static final int EXECUTABLE = 2;
    public static final int SHARED = 3;

    private final Bytes bytes;
    private final int wordSize;
    private final List<Segment> segments;
    private final List<Section> sections;
    private final @Nullable String damage;

    /** The loaded segments, executable ones first: where two share a file offset, code is what is looked for. */
    private final Segment[] loads;

    private final ConcurrentHashMap<Integer, Unpacked> unpacked = new ConcurrentHashMap<>();

    private ElfFile(Bytes bytes, int wordSize) {
        this.bytes = bytes;
        this.wordSize = wordSize;
        ElfHeaders headers = new ElfHeaders(bytes, wordSize);
        segments = headers.segments();
        List<Section> readable = List.of();
        String problem = null;
        try {
            readable = headers.sections();
        } catch (MalformedException e) {
            problem = e.getMessage();
        }
        sections = readable;
        damage = problem;
        loads = Loads.of(segments, sections, type() == RELOCATABLE);
    }

    public static ElfFile open(Path file) throws IOException {
        return of(Bytes.map(file));
    }

    public static ElfFile of(Bytes bytes) {
        if (!isElf(bytes)) {
            throw new MalformedException("it is not an ELF file");
        }
        int elfClass = bytes.u8(4);
        int encoding = bytes.u8(5);
        if (elfClass < 1 || elfClass > 2 || encoding < 1 || encoding > 2) {
            throw new MalformedException("its ELF header is damaged");
        }
        return new ElfFile(
                bytes.withOrder(encoding == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN), 4 * elfClass);
    }

    public static boolean isElf(Bytes bytes) {
        return bytes.size() >= 4
                && bytes.u8(0) == 0x7f
                && bytes.u8(1) == 'E'
                && bytes.u8(2) == 'L'
                && bytes.u8(3) == 'F';
    }

    /** The whole file, in its byte order. */
    public Bytes bytes() {
        return bytes;
    }

    public int type() {
        return bytes.u16(16);
    }

    /** The {@code EM_} number. */
    public int machine() {
        return bytes.u16(18);
    }

    public int wordSize() {
        return wordSize;
    }

    public ByteOrder order() {
        return bytes.order();
    }

    public long entry() {
        return bytes.word(24, wordSize);
    }

    /** Why the sections could not be read, or null if they could. */
    public @Nullable String damage() {
        return damage;
    }

    public @Nullable BuildId buildId() {
        // Sections first: in a separate debug file the offsets of segments mean nothing.
        for (Section section : sections) {
            BuildId id = section.type() == Section.NOTE ? buildIdAt(section.offset(), section.size()) : null;
            if (id != null) {
                return id;
            }
        }
        for (Segment segment : segments) {
            BuildId id = segment.type() == Segment.NOTE ? buildIdAt(segment.offset(), segment.fileSize()) : null;
            if (id != null) {
                return id;
            }
        }
        return null;
    }

    public List<Segment> segments() {
        return segments;
    }

    public List<Section> sections() {
        return sections;
    }

    /** The first section of that name. A {@code .debug_} name also finds its {@code .zdebug_} form. */
    public @Nullable Section section(String name) {
        for (Section section : sections) {
            if (section.name().equals(name)) {
                return section;
            }
        }
        return name.startsWith(".debug_") ? section(".z".concat(name.substring(1))) : null;
    }

    /** Whether {@link #sectionData} would give any bytes. Nothing is inflated. */
    public boolean hasSection(String name) {
        Section section = section(name);
        return section != null && section.hasData() && section.size() != 0;
    }

    /** A section's content, inflated if it is compressed; null if it is absent or has no bytes in this file. */
    public @Nullable Bytes sectionData(String name) {
        Section section = section(name);
        return section == null || !section.hasData() ? null : data(section);
    }

    /** A section's content, inflated if it is compressed; empty if it has no bytes in this file. */
    public Bytes data(Section section) {
        if (!section.hasData()) {
            return Bytes.EMPTY;
        }
        Bytes stored = bytes.slice(section.offset(), section.size());
        if (!section.isCompressed() && !section.name().startsWith(".zdebug_")) {
            return stored;
        }
        Unpacked fresh = new Unpacked();
        Unpacked earlier = unpacked.putIfAbsent(section.index(), fresh);
        return (earlier == null ? fresh : earlier).get(section, stored);
    }

    /** The ELF address at which a byte of the file is loaded, or -1. */
    public long addressOf(long fileOffset) {
        for (Segment load : loads) {
            if (load.holdsOffset(fileOffset)) {
                return fileOffset - load.offset() + load.address();
            }
        }
        return -1;
    }

    /** Where in the file the byte at an ELF address is, or -1. */
    public long offsetOf(long address) {
        for (Segment load : loads) {
            if (load.holdsAddress(address)) {
                return address - load.address() + load.offset();
            }
        }
        return -1;
    }

    private @Nullable BuildId buildIdAt(long offset, long size) {
        return bytes.holds(offset, size) ? ElfNotes.buildId(bytes.slice(offset, size)) : null;
    }

    /** Has a lock of its own, so that two sections can inflate at once. */
    private final class Unpacked {
        private @Nullable Bytes content;
        private @Nullable MalformedException failure;

        synchronized Bytes get(Section section, Bytes stored) {
            if (failure != null) {
                throw failure;
            }
            if (content == null) {
                try {
                    content = CompressedSection.inflate(section, stored, wordSize);
                } catch (MalformedException e) {
                    failure = e;
                    throw e;
                }
            }
            return content;
        }
    }
}
