package offbox.elf;

/**
 * One section header.
 *
 * @param size in the file, so before decompression
 * @param link the index of a related section, such as a symbol table's strings
 * @param info for relocations, the index of the section that they change
 */
public record Section(
        int index,
        String name,
        int type,
        long flags,
        long address,
        long offset,
        long size,
        int link,
        int info,
        long alignment,
        long entrySize) {
    public static final int SYMTAB = 2;
    public static final int RELA = 4;
    public static final int NOTE = 7;
    public static final int NOBITS = 8;
    public static final int REL = 9;
    public static final int DYNSYM = 11;
    public static final int SYMTAB_SHNDX = 18;

    public boolean isAllocated() {
        return (flags & 2) != 0;
    }

    public boolean isExecutable() {
        return (flags & 4) != 0;
    }

    /** False for the code of a separate debug file, which keeps only the addresses. */
    public boolean hasData() {
        return type != NOBITS && type != 0;
    }

    public boolean holdsAddress(long elfAddress) {
        return Long.compareUnsigned(elfAddress - address, size) < 0;
    }

    boolean isCompressed() {
        return (flags & 0x800) != 0;
    }
}
