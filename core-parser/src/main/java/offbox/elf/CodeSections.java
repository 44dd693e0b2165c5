package offbox.elf;

import java.util.List;

/** Where the sections that hold code lie. Those of a kernel module have no addresses until the kernel lays them out. */
public final class CodeSections {
    static final long NOT_CODE = -1;

    private CodeSections() {}

    /** By section index: what to add to the value of a symbol in it, or {@link #NOT_CODE}. */
    static long[] bases(ElfFile file) {
        List<Section> sections = file.sections();
        long[] bases = new long[sections.size()];
        boolean module = file.type() == ElfFile.RELOCATABLE;
        boolean known = true;
        long next = 0;
        for (Section section : sections) {
            boolean code = section.isAllocated() && section.isExecutable();
            bases[section.index()] = code && !module ? 0 : NOT_CODE;
            // The kernel packs a module's code in section order, less what it frees after loading. It sizes the
            // linkage tables only then, so what follows one cannot be placed.
            if (module && code && !section.name().startsWith(".init")) {
                known &= !section.name().endsWith(".plt") && !section.name().equals(".stubs");
                long alignment = Math.max(section.alignment(), 1);
                next = (next + alignment - 1) / alignment * alignment;
                bases[section.index()] = known ? next : NOT_CODE;
                next += section.size();
            }
        }
        return bases;
    }

    /** The section of code that holds an address; for a module, an offset from where it was loaded. Else -1. */
    public static int indexAt(ElfFile file, long address) {
        long[] bases = bases(file);
        for (Section section : file.sections()) {
            if (bases[section.index()] != NOT_CODE && section.holdsAddress(address - bases[section.index()])) {
                return section.index();
            }
        }
        return -1;
    }

    /** The address of a section that {@link #indexAt} gave. */
    public static long start(ElfFile file, int index) {
        return bases(file)[index] + file.sections().get(index).address();
    }
}
