package offbox.dwarf.info;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Attribute;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** Finds the entries that -gsplit-dwarf kept out of a binary: in its .dwp package, else in a .dwo file. */
final class SplitUnits {
    private static final int INDEX_HEADER_SIZE = 16;

    private final CompanionFiles companions;
    private final Lazy<Optional<DebugFile.Source>> splitPackage;

    SplitUnits(CompanionFiles companions) {
        this.companions = companions;
        this.splitPackage = new Lazy<>(() -> Optional.ofNullable(ElfSections.of(companions.splitPackage())));
    }

    /** The unit that holds a unit's entries: itself, unless it is a skeleton and the rest is found. */
    Unit complete(Unit unit) {
        String name = unit.string(unit.root, Attribute.SPLIT_NAME);
        if (name == null) {
            return unit;
        }
        DebugFile.Source whole = splitPackage.get().orElse(null);
        DebugFile.Source source = whole == null ? null : shareOf(whole, unit.splitId);
        if (source == null) {
            source = ElfSections.of(companions.splitUnit(unit.string(unit.root, Attribute.COMPILATION_FOLDER), name));
        }
        if (source == null) {
            return unit;
        }
        UnitTable units = new DebugFile(source, unit).units();
        for (int i = 0; i < units.size(); i++) {
            if (units.get(i).splitId == unit.splitId) {
                return units.get(i);
            }
        }
        return unit;
    }

    /** The index is a hash table of ids, the row of each, then a table of offsets and one of sizes. */
    private static DebugFile.@Nullable Source shareOf(DebugFile.Source whole, long id) {
        Bytes index = whole.section(".debug_cu_index");
        if (index.size() < INDEX_HEADER_SIZE) {
            return null;
        }
        long columns = index.u32(4);
        long rows = index.u32(8);
        long slots = index.u32(12);
        long heading = INDEX_HEADER_SIZE + 12 * slots;
        if (!index.holds(heading, 4 * columns)) {
            throw new MalformedException("the index of the .dwp file is cut short");
        }
        long row = findRow(index, slots, id);
        if (row == 0) {
            return null;
        }
        boolean isGnu = index.u32(0) == 2;
        Map<String, Bytes> shares = new HashMap<>();
        for (long column = 0; column < columns; column++) {
            String name = sectionName(index.i32(heading + 4 * column), isGnu);
            if (name != null) {
                long offset = index.u32(heading + 4 * (row * columns + column));
                long size = index.u32(heading + 4 * ((rows + row) * columns + column));
                shares.put(name, whole.section(name).slice(offset, size));
            }
        }
        return name -> shares.containsKey(name) ? shares.get(name) : whole.section(name);
    }

    private static long findRow(Bytes index, long slots, long id) {
        long mask = slots - 1;
        long step = ((id >>> 32) & mask) | 1;
        for (long tried = 0, slot = id & mask; tried < slots; tried++, slot = (slot + step) & mask) {
            long row = index.u32(INDEX_HEADER_SIZE + 8 * slots + 4 * slot);
            if (row == 0 || index.u64(INDEX_HEADER_SIZE + 8 * slot) == id) {
                return row;
            }
        }
        return 0;
    }

    private static @Nullable String sectionName(int column, boolean isGnu) {
        return switch (column) {
            case 1 -> ".debug_info.dwo";
            case 3 -> ".debug_abbrev.dwo";
            case 6 -> ".debug_str_offsets.dwo";
            case 8 -> isGnu ? null : ".debug_rnglists.dwo";
            default -> null;
        };
    }
}
