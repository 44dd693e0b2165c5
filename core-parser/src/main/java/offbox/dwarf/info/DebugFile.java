package offbox.dwarf.info;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.dwarf.encoding.AbbreviationTable;
import offbox.dwarf.encoding.DebugSection;
import offbox.dwarf.encoding.FieldSizes;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** The sections and units of one file, each loaded when first needed. */
final class DebugFile {
    /** Supplies sections by name; one that is absent is empty. */
    interface Source {
        Bytes section(String name);
    }

    /** The functions that other entries refer to, by offset. */
    final Map<Long, Declaration> declarations = new ConcurrentHashMap<>();

    /** For a split file, the unit in the binary that holds its addresses. */
    final @Nullable Unit skeleton;

    private final Source source;
    private final CompanionFiles companions;
    private final long lowestCodeAddress;
    private final List<Lazy<Bytes>> sections = new ArrayList<>();
    private final Map<Long, AbbreviationTable> abbreviationTables = new ConcurrentHashMap<>();

    private final Lazy<UnitTable> units = new Lazy<>(() -> new UnitTable(DebugFile.this));

    private final Lazy<Optional<DebugFile>> supplement = new Lazy<>(() -> Optional.ofNullable(openSupplement()));

    DebugFile(Source source, long lowestCodeAddress, CompanionFiles companions) {
        this(source, lowestCodeAddress, companions, null);
    }

    /** A .dwo file, or one unit's share of a package. */
    DebugFile(Source source, Unit skeleton) {
        this(source, skeleton.file.lowestCodeAddress, CompanionFiles.NONE, skeleton);
    }

    private DebugFile(Source source, long lowestCodeAddress, CompanionFiles companions, @Nullable Unit skeleton) {
        this.source = source;
        this.lowestCodeAddress = lowestCodeAddress;
        this.companions = companions;
        this.skeleton = skeleton;
        for (DebugSection section : DebugSection.values()) {
            sections.add(new Lazy<>(
                    () -> source.section(skeleton == null ? section.elfName : section.elfName.concat(".dwo"))));
        }
    }

    Bytes section(DebugSection section) {
        return sections.get(section.ordinal()).get();
    }

    UnitTable units() {
        return units.get();
    }

    /** The file that dwz moved shared entries and strings to. */
    @Nullable
    DebugFile supplement() {
        return supplement.get().orElse(null);
    }

    /** Linkers keep the entries of discarded functions, and give them an address near 0, or -1 or -2. */
    boolean isDiscarded(long address, FieldSizes encoding) {
        return Long.compareUnsigned(address, lowestCodeAddress) < 0
                || Long.compareUnsigned(address, encoding.allOnesAddress() - 1) >= 0;
    }

    /** Units may share a table, and after dwz or link-time optimization many do. */
    AbbreviationTable abbreviations(long offset, FieldSizes encoding) {
        Long key = (offset << 12) | (encoding.version() << 8) | (encoding.addressSize() << 4) | encoding.offsetSize();
        AbbreviationTable table = abbreviationTables.get(key);
        if (table == null) {
            table = new AbbreviationTable(section(DebugSection.ABBREVIATIONS), offset, encoding);
            abbreviationTables.put(key, table);
        }
        return table;
    }

    private @Nullable DebugFile openSupplement() {
        Bytes gnuLink = source.section(".gnu_debugaltlink");
        Bytes standardLink = source.section(".debug_sup");
        Source found = null;
        if (gnuLink.size() > 0) {
            Cursor link = gnuLink.cursor(0);
            String path = link.string();
            found = ElfSections.of(companions.supplement(path, BuildId.of(link.bytes(link.remaining()))));
        } else if (standardLink.size() > 0) {
            found = ElfSections.of(companions.supplement(standardLink.string(3), null));
            if (found != null && !checksum(found.section(".debug_sup")).equals(checksum(standardLink))) {
                found = null;
            }
        }
        return found == null ? null : new DebugFile(found, lowestCodeAddress, CompanionFiles.NONE);
    }

    /** A .debug_sup section holds a version, a flag, a path and a checksum. */
    private static BuildId checksum(Bytes link) {
        Cursor in = link.cursor(3);
        in.skipString();
        return BuildId.of(in.bytes(in.uleb()));
    }
}
