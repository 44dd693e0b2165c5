package offbox.dwarf.info;

import offbox.bytes.Bytes;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import org.jspecify.annotations.Nullable;

/** The debug sections of an ELF file, relocated if it was never linked. */
final class ElfSections implements DebugFile.Source {
    private final ElfFile elf;

    ElfSections(ElfFile elf) {
        this.elf = elf;
    }

    static @Nullable ElfSections of(@Nullable ElfFile elf) {
        return elf == null ? null : new ElfSections(elf);
    }

    @Override
    public Bytes section(String name) {
        // With -fdebug-types-section an unlinked file has a section of the same name for each type, in a group.
        Section found = elf.section(name);
        for (Section section : elf.sections()) {
            if (section.name().equals(name)) {
                found = section;
            }
        }
        if (found == null) {
            return Bytes.EMPTY;
        }
        return elf.type() == ElfFile.RELOCATABLE ? Relocations.apply(elf, found) : elf.data(found);
    }

    long lowestCodeAddress() {
        long lowest = -1;
        for (Section section : elf.sections()) {
            if (section.isExecutable() && Long.compareUnsigned(section.address(), lowest) < 0) {
                lowest = section.address();
            }
        }
        return lowest == -1 ? 0 : lowest;
    }
}
