package offbox.elf;

import java.nio.ByteOrder;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stub at an address and the slot that it jumps through. Linkers and their options change the size and order
 * of stubs on x86 and Arm, so there the instructions are decoded; elsewhere stubs are counted.
 */
final class PltStubs {
    record Stub(long start, long size, long slot) {}

    private static final int LONGEST_STUB = 24;
    private static final int COUNTED_HEADER = 32;
    private static final int ARM64_BTI_C = 0xd503245f;
    private static final int THUMB_TO_ARM = 0x4778;

    private final ElfFile file;
    private final Section section;
    private final Bytes code;

    PltStubs(ElfFile file, Section section) {
        this.file = file;
        this.section = section;
        this.code = file.data(section).withOrder(ByteOrder.LITTLE_ENDIAN);
    }

    /** @param slots the addresses that the PLT's relocations fill, in the file's order, with their sorted rows */
    @Nullable
    Stub at(long address, long[] slots, int[] sortedRows) {
        long offset = address - section.address();
        return switch (file.machine()) {
            case Machines.X86_64, Machines.I386 -> x86(offset, slots);
            case Machines.AARCH64 -> arm64(offset & -4);
            case Machines.ARM -> arm(offset & -4);
            case Machines.RISCV, Machines.LOONGARCH -> counted(offset, 16, slots, sortedRows);
            case Machines.S390 -> counted(offset, 32, slots, sortedRows);
            default -> null;
        };
    }

    private @Nullable Stub x86(long offset, long[] slots) {
        boolean shortStubs = code.size() >= 8 && code.u8(0) == 0xff && code.u16(6) == 0x9066;
        int size = shortStubs ? 8 : 16;
        long start = offset & -size;
        if (!code.holds(start, size)) {
            return null;
        }
        // Before the jump may stand endbr, mold's "mov $index,%r11d", and the bnd prefix.
        long at = start + (code.u16(start) == 0x0ff3 && !shortStubs ? 4 : 0);
        at += code.u16(at) == 0xbb41 && !shortStubs ? 6 : 0;
        at += code.u8(at) == 0xf2 ? 1 : 0;
        if (!code.holds(at, 6)) {
            return null;
        }
        boolean wide = file.machine() == Machines.X86_64;
        if (code.u16(at) == 0x25ff) {
            return stub(start, size, wide ? section.address() + at + 6 + code.i32(at + 2) : code.u32(at + 2));
        }
        Section table = file.section(file.section(".got.plt") != null ? ".got.plt" : ".got");
        if (code.u16(at) == 0xa3ff && table != null) {
            return stub(start, size, table.address() + code.i32(at + 2));
        }
        // Beside a .plt.sec, this half only pushes the number of the relocation; i386 pushes its offset.
        long row = code.u32(at + 1) / (wide ? 1 : 8);
        return code.u8(at) == 0x68 && row < slots.length ? stub(start, size, slots[(int) row]) : null;
    }

    /** {@code [bti c]; adrp x16, page; ldr x17, [x16, #offset]; add; [autia1716]; br x17} */
    private @Nullable Stub arm64(long offset) {
        long first = code.holds(offset, 4) && code.i32(offset) == ARM64_BTI_C ? offset + 4 : offset;
        for (long at = first; at > first - LONGEST_STUB && at >= 0; at -= 4) {
            int adrp = code.holds(at, 8) ? code.i32(at) : 0;
            if ((adrp & 0x9f00001f) == 0x90000010) {
                int pages = (adrp << 8 >> 13 << 2) | ((adrp >>> 29) & 3);
                long page = ((section.address() + at) & -4096) + ((long) pages << 12);
                long start = at >= 4 && code.i32(at - 4) == ARM64_BTI_C ? at - 4 : at;
                boolean plain = start == at && code.holds(at, 16) && code.i32(at + 12) == 0xd61f0220;
                return stub(start, plain ? 16 : LONGEST_STUB, page + 8L * ((code.i32(at + 4) >>> 10) & 0xfff));
            }
        }
        return null;
    }

    /** {@code [bx pc; nop]; add ip, pc, #a; add ip, ip, #b (once or twice); ldr pc, [ip, #c]!} */
    private @Nullable Stub arm(long offset) {
        long first = code.holds(offset, 4) && code.u16(offset) == THUMB_TO_ARM ? offset + 4 : offset;
        for (long at = first; at > first - 16 && at >= 0; at -= 4) {
            if (code.holds(at, 12) && (code.i32(at) & 0xfffff000) == 0xe28fc000) {
                return armFrom(at);
            }
        }
        return null;
    }

    private @Nullable Stub armFrom(long first) {
        long start = first >= 4 && code.u16(first - 4) == THUMB_TO_ARM ? first - 4 : first;
        int slot = (int) (section.address() + first + 8);
        for (long at = first; at < first + 16 && code.holds(at, 4); at += 4) {
            int instruction = code.i32(at);
            if ((instruction & 0xfffff000) == 0xe5bcf000) {
                return stub(start, at + 4 - start, Integer.toUnsignedLong(slot + (instruction & 0xfff)));
            }
            slot += Integer.rotateRight(instruction & 0xff, 2 * ((instruction >> 8) & 0xf));
        }
        return null;
    }

    private @Nullable Stub counted(long offset, int size, long[] slots, int[] sortedRows) {
        boolean addsUp = code.size() == COUNTED_HEADER + (long) size * slots.length;
        if (!addsUp || offset < COUNTED_HEADER || offset >= code.size()) {
            return null;
        }
        int place = (int) ((offset - COUNTED_HEADER) / size);
        return stub(COUNTED_HEADER + (long) place * size, size, slots[sortedRows[place]]);
    }

    private Stub stub(long offset, long size, long slot) {
        return new Stub(section.address() + offset, size, slot);
    }
}
