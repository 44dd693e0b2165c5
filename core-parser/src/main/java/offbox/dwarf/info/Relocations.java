package offbox.dwarf.info;

import java.nio.ByteBuffer;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.elf.Section;

/** Does the linker's work on a debug section of a kernel module, whose offsets and addresses are all still 0. */
final class Relocations {
    private static final int EM_386 = 3;
    private static final int EM_PPC64 = 21;
    private static final int EM_S390 = 22;
    private static final int EM_ARM = 40;
    private static final int EM_X86_64 = 62;
    private static final int EM_AARCH64 = 183;
    private static final int EM_RISCV = 243;

    /** RISC-V writes a difference as an addition and a subtraction, each of 1, 2, 4 or 8 bytes. */
    private static final int RISCV_ADD8 = 33;

    private static final int RISCV_SUB8 = 37;

    private final ElfFile elf;
    private final long[] sectionAddresses;
    private final ByteBuffer content;

    private Relocations(ElfFile elf, Bytes original) {
        this.elf = elf;
        this.sectionAddresses = layOut(elf.sections());
        this.content = ByteBuffer.wrap(original.copy(0, original.size())).order(elf.order());
    }

    static Bytes apply(ElfFile elf, Section target) {
        for (Section table : elf.sections()) {
            if ((table.type() == Section.RELA || table.type() == Section.REL) && table.info() == target.index()) {
                Relocations relocations = new Relocations(elf, elf.data(target));
                relocations.applyAll(table);
                return Bytes.of(relocations.content);
            }
        }
        return elf.data(target);
    }

    /** Code lies as the kernel loads it: in the order of its sections from 0, the start-up code apart and last. */
    private static long[] layOut(List<Section> sections) {
        long[] addresses = new long[sections.size()];
        long next = 0;
        for (boolean startUp : new boolean[] {false, true}) {
            for (Section section : sections) {
                if (section.isExecutable() && section.name().startsWith(".init") == startUp) {
                    long alignment = Math.max(1, section.alignment());
                    addresses[section.index()] = (next + alignment - 1) & -alignment;
                    next = addresses[section.index()] + section.size();
                }
            }
        }
        return addresses;
    }

    private void applyAll(Section table) {
        if (table.link() < 0 || table.link() >= sectionAddresses.length) {
            throw new MalformedException("relocations name no symbol table");
        }
        Bytes symbols = elf.data(elf.sections().get(table.link()));
        Bytes entries = elf.data(table);
        int word = elf.wordSize();
        boolean hasAddend = table.type() == Section.RELA;
        int entrySize = word * (hasAddend ? 3 : 2);
        for (long at = 0; entries.holds(at, entrySize); at += entrySize) {
            long info = entries.word(at + word, word);
            long value = symbolAddress(symbols, info >>> (word == 8 ? 32 : 8));
            value += hasAddend ? entries.word(at + 2L * word, word) : 0;
            relocate(entries.word(at, word), word == 8 ? (int) info : (int) info & 0xff, value, hasAddend);
        }
    }

    private long symbolAddress(Bytes symbols, long index) {
        boolean wide = elf.wordSize() == 8;
        long at = index * (wide ? 24 : 16);
        int section = symbols.u16(at + (wide ? 6 : 14));
        long value = wide ? symbols.u64(at + 8) : symbols.u32(at + 4);
        return value + (section < sectionAddresses.length ? sectionAddresses[section] : 0);
    }

    private void relocate(long offset, int type, long value, boolean hasAddend) {
        if (elf.machine() == EM_RISCV && type >= RISCV_ADD8 && type < RISCV_SUB8 + 4) {
            write(offset, 1 << ((type - RISCV_ADD8) % 4), type < RISCV_SUB8 ? value : -value, true);
        } else if (absoluteSize(type) != 0) {
            write(offset, absoluteSize(type), value, !hasAddend);
        }
    }

    /** The size of a relocation that stores an address; 0 for other kinds, which only variables' locations use. */
    private int absoluteSize(int type) {
        return switch (elf.machine()) {
            case EM_386 -> type == 1 ? 4 : 0;
            case EM_ARM -> type == 2 ? 4 : 0;
            case EM_X86_64 -> type == 10 ? 4 : type == 1 ? 8 : 0;
            case EM_AARCH64 -> type == 258 ? 4 : type == 257 ? 8 : 0;
            case EM_PPC64 -> type == 1 ? 4 : type == 38 ? 8 : 0;
            case EM_S390 -> type == 4 ? 4 : type == 22 ? 8 : 0;
            case EM_RISCV -> type == 1 ? 4 : type == 2 ? 8 : 0;
            default -> throw new MalformedException("the relocations of machine " + elf.machine() + " are not known");
        };
    }

    private void write(long offset, int size, long value, boolean add) {
        if (offset < 0 || offset > content.limit() - size) {
            throw new MalformedException("a relocation lies outside its section");
        }
        int at = (int) offset;
        switch (size) {
            case 1 -> content.put(at, (byte) (value + (add ? content.get(at) : 0)));
            case 2 -> content.putShort(at, (short) (value + (add ? content.getShort(at) : 0)));
            case 4 -> content.putInt(at, (int) (value + (add ? content.getInt(at) : 0)));
            default -> content.putLong(at, value + (add ? content.getLong(at) : 0));
        }
    }
}
