package offbox.dwarf.info;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.DebugSection;
import offbox.elf.ElfFile;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/**
 * A binary's debug information, safe to share between threads. Nothing is read before it is needed: a unit when one of
 * its addresses is asked for, a function's inlined calls when one of its own is. Damage costs the names of the damaged unit. It is reported, and throws nothing.
 */
public final class DebugInfo {
    private final DebugFile file;
    private final SplitUnits splitUnits;
    private final Map<Unit, UnitCode> code = new ConcurrentHashMap<>();

    private final Lazy<AddressIndex> unlistedUnits = new Lazy<>(this::indexUnlisted);
    private final Consumer<MalformedException> onDamage;

    DebugInfo(
            DebugFile.Source sections,
            long lowestCodeAddress,
            CompanionFiles companions,
            Consumer<MalformedException> onDamage) {
        this.onDamage = onDamage;
        this.file = new DebugFile(sections, lowestCodeAddress, companions);
        this.splitUnits = new SplitUnits(companions);
    }

    /** Null if the file has no debug information. */
    public static @Nullable DebugInfo open(
            ElfFile elf, CompanionFiles companions, Consumer<MalformedException> onDamage) {
        if (!elf.hasSection(DebugSection.INFO.elfName)) {
            return null;
        }
        ElfSections sections = new ElfSections(elf);
        return new DebugInfo(sections, sections.lowestCodeAddress(), companions, onDamage);
    }

    /**
     * The innermost inlined frame first and the function that holds them all last; empty if nothing covers the address.
     * Where only the line is known, as in assembly, there is one frame without a name.
     *
     * @param withLines whether to fill in files and lines, which takes about as long again
     */
    public List<SourceFrame> framesAt(long elfAddress, boolean withLines) {
        Unit unit = unitAt(elfAddress);
        if (unit == null) {
            return List.of();
        }
        UnitCode known = code.get(unit);
        if (known == null) {
            UnitCode fresh = new UnitCode(unit, splitUnits, onDamage);
            UnitCode earlier = code.putIfAbsent(unit, fresh);
            known = earlier != null ? earlier : fresh;
        }
        return known.framesAt(elfAddress, withLines);
    }

    private @Nullable Unit unitAt(long address) {
        try {
            UnitTable units = file.units();
            long offset = units.listed.unitAt(address);
            if (offset != UnitRanges.NONE) {
                return units.containing(offset);
            }
            int index = unlistedUnits.get().lowestAt(address);
            return index < 0 ? null : units.get(index);
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }

    private AddressIndex indexUnlisted() {
        UnitTable units = file.units();
        long[] listed = units.listed.sortedUnitOffsets();
        AddressIndex.Builder ranges = new AddressIndex.Builder();
        for (int i = 0; i < units.size(); i++) {
            if (Arrays.binarySearch(listed, units.offset(i)) < 0) {
                addRanges(units, i, ranges);
            }
        }
        return ranges.build();
    }

    private void addRanges(UnitTable units, int index, AddressIndex.Builder ranges) {
        try {
            Unit unit = units.get(index);
            new RangeReader(unit, ranges).add(unit.root, index);
        } catch (MalformedException e) {
            // The other units still answer.
            onDamage.accept(e);
        }
    }
}
