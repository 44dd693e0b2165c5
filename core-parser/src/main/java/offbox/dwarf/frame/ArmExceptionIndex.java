package offbox.dwarf.frame;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import offbox.bytes.Bytes;
import offbox.dwarf.frame.FrameRule.Recovery;
import offbox.elf.ElfFile;
import org.jspecify.annotations.Nullable;

/**
 * 32-bit Arm's .ARM.exidx and .ARM.extab. Their opcodes undo a whole prologue, so the rules are wrong while that, or the
 * epilogue, is running.
 */
final class ArmExceptionIndex implements RuleTable {
    private static final int CANNOT_UNWIND = 1;
    private static final int SP = 13;
    private static final int LR = 14;
    private static final int PC = 15;

    private final ElfFile file;
    private final Bytes table;
    private final long tableAddress;

    ArmExceptionIndex(ElfFile file, Bytes table, long tableAddress) {
        this.file = file;
        this.table = table;
        this.tableAddress = tableAddress;
    }

    @Override
    public @Nullable FrameRule ruleAt(long address) {
        int count = (int) (table.size() / 8);
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (target(8L * middle) <= address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        long entry = 8L * (low - 1);
        if (low == 0 || table.i32(entry + 4) == CANNOT_UNWIND) {
            return null;
        }
        return new Undoing(opcodes(entry + 4)).toRule(target(entry), low < count ? target(entry + 8) : address + 1);
    }

    /** Follows a signed 31-bit offset from its own place. */
    private long target(long at) {
        return (tableAddress + at + (table.i32(at) << 1 >> 1)) & 0xfffffffeL;
    }

    private IntArrayList opcodes(long at) {
        IntArrayList opcodes = new IntArrayList();
        if (table.i32(at) < 0) {
            addBytes(opcodes, table.i32(at), 3);
            return opcodes;
        }
        long offset = file.offsetOf(target(at));
        int word = file.bytes().i32(offset);
        int moreWords;
        if (word >= 0) {
            // A personality routine's address comes first.
            offset += 4;
            word = file.bytes().i32(offset);
            moreWords = word >>> 24;
            addBytes(opcodes, word, 3);
        } else {
            boolean shortForm = (word >> 24 & 0xf) == 0;
            moreWords = shortForm ? 0 : word >> 16 & 0xff;
            addBytes(opcodes, word, shortForm ? 3 : 2);
        }
        for (int i = 1; i <= moreWords; i++) {
            addBytes(opcodes, file.bytes().i32(offset + 4L * i), 4);
        }
        return opcodes;
    }

    private static void addBytes(IntArrayList opcodes, int word, int count) {
        for (int i = count - 1; i >= 0; i--) {
            opcodes.add((word >> (8 * i)) & 0xff);
        }
    }

    /** Runs opcodes on a stack pointer that is known only as a register plus an offset. */
    private static final class Undoing {
        private static final int FINISH = 0xb0;
        private static final long NOT_POPPED = Long.MIN_VALUE;

        private final IntArrayList opcodes;
        private final long[] poppedAt = new long[16];
        private int next;
        private int base = SP;
        private long offset;
        private boolean popped;

        Undoing(IntArrayList opcodes) {
            this.opcodes = opcodes;
            Arrays.fill(poppedAt, NOT_POPPED);
        }

        @Nullable
        FrameRule toRule(long start, long end) {
            for (int opcode = take(); opcode != FINISH; opcode = take()) {
                if (!run(opcode)) {
                    return null;
                }
            }
            RuleRow row = new RuleRow();
            row.cfaRegister = base;
            row.cfaOffset = offset;
            for (int register = 0; register < poppedAt.length; register++) {
                if (poppedAt[register] != NOT_POPPED) {
                    row.set(register, Recovery.AT_OFFSET, poppedAt[register] - offset);
                }
            }
            boolean popsPc = poppedAt[PC] != NOT_POPPED;
            boolean signalFrame = popsPc && poppedAt[SP] != NOT_POPPED;
            return row.toRule(
                    new FrameRule.Origin(start, end, popsPc ? PC : LR, signalFrame, signalFrame, Bytes.EMPTY));
        }

        private int take() {
            return next < opcodes.size() ? opcodes.getInt(next++) : FINISH;
        }

        /** False if the opcode refuses to unwind, or is reserved. */
        private boolean run(int opcode) {
            int low = opcode & 0xf;
            switch (opcode >> 4) {
                case 0, 1, 2, 3 -> offset += 4L * opcode + 4;
                case 4, 5, 6, 7 -> offset -= 4L * (opcode & 0x3f) + 4;
                case 8 -> {
                    return pop((low << 8 | take()) << 4);
                }
                case 9 -> {
                    base = low;
                    offset = 0;
                    return !popped && low != SP && low != PC;
                }
                case 0xa -> pop(((2 << (low & 7)) - 1) << 4 | (low >= 8 ? 1 << LR : 0));
                default -> {
                    return runRarer(opcode);
                }
            }
            return true;
        }

        private boolean runRarer(int opcode) {
            if (opcode == 0xb1) {
                return pop(take() & 0xf);
            } else if (opcode == 0xb2) {
                offset += 0x204 + 4 * takeNumber();
            } else if (opcode == 0xb3 || opcode == 0xc8 || opcode == 0xc9) {
                offset += 8L * ((take() & 0xf) + 1) + (opcode == 0xb3 ? 4 : 0);
            } else if ((opcode & 0xf8) == 0xb8 || (opcode & 0xf8) == 0xd0) {
                offset += 8L * ((opcode & 7) + 1) + (opcode < 0xc0 ? 4 : 0);
            } else {
                return false;
            }
            return true;
        }

        private long takeNumber() {
            long number = 0;
            int part = 0x80;
            for (int shift = 0; part >= 0x80 && shift < 35; shift += 7) {
                part = take();
                number |= (long) (part & 0x7f) << shift;
            }
            return number;
        }

        private boolean pop(int registers) {
            for (int left = registers; left != 0; left &= left - 1) {
                poppedAt[Integer.numberOfTrailingZeros(left)] = offset;
                offset += 4;
            }
            popped = true;
            return registers != 0;
        }
    }
}
