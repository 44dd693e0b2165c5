package offbox.dwarf.frame;

import java.util.ArrayList;
import offbox.arch.Architecture;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.frame.FrameRule.Recovery;

/** A CIE: what many functions share, and the instructions that build their rules. */
final class CommonEntry {
    private static final int DEEPEST_REMEMBERING = 64;

    final PointerReader pointers;
    final int returnSlot;
    final int pointerEncoding;
    final boolean hasAugmentationData;
    final boolean signalFrame;
    private final Architecture arch;
    private final long codeFactor;
    private final long dataFactor;
    private final long returnColumn;
    private final RuleRow initial;

    /** Reads the entry from its version to {@code end}. */
    CommonEntry(Cursor cursor, int end, Architecture arch, PointerReader sectionPointers) {
        this.arch = arch;
        int version = cursor.u8();
        String augmentation = cursor.string();
        if (version < 1
                || version > 5
                || !(augmentation.isEmpty() || augmentation.charAt(0) == 'z' || augmentation.equals("S"))) {
            throw new MalformedException("a CIE has version " + version + " or an unknown augmentation");
        }
        pointers = sectionPointers;
        cursor.skip(version >= 4 ? 2 : 0);
        codeFactor = cursor.uleb();
        dataFactor = cursor.sleb();
        returnColumn = version == 1 ? cursor.u8() : cursor.uleb();
        returnSlot = returnSlot(arch, returnColumn);
        hasAugmentationData = augmentation.startsWith("z");
        signalFrame = augmentation.indexOf('S') >= 0;
        pointerEncoding = hasAugmentationData ? readAugmentation(cursor, augmentation) : PointerReader.PLAIN;
        initial = run(new RuleRow(), new RuleRow(), cursor, end, 0, Long.MAX_VALUE);
    }

    private int readAugmentation(Cursor cursor, String letters) {
        long length = cursor.uleb();
        long end = cursor.position() + length;
        int encoding = PointerReader.PLAIN;
        for (int i = 1; i < letters.length(); i++) {
            switch (letters.charAt(i)) {
                case 'R' -> encoding = cursor.u8();
                case 'L' -> cursor.skip(1);
                case 'P' -> pointers.pointer(cursor, cursor.u8());
                default -> {}
            }
        }
        cursor.seek(end);
        return encoding;
    }

    /** Runs a function's instructions, from its {@code start} until they have passed {@code address}. */
    RuleRow rowAt(Cursor instructions, int end, long start, long address) {
        return run(new RuleRow(initial), initial, instructions, end, start, address);
    }

    private RuleRow run(RuleRow first, RuleRow atEntry, Cursor cursor, int end, long start, long address) {
        RuleRow row = first;
        ArrayList<RuleRow> remembered = new ArrayList<>();
        long location = start;
        long reached = start;
        while (cursor.position() < end && location <= address) {
            reached = location > reached ? location : reached;
            int opcode = cursor.u8();
            switch (opcode >= 0x40 ? opcode & 0xc0 : opcode) {
                case 0x40 -> location += (opcode & 0x3f) * codeFactor; // advance_loc
                case 0x80 -> row.set(slot(opcode & 0x3f), Recovery.AT_OFFSET, cursor.uleb() * dataFactor); // offset
                case 0xc0 -> row.restore(slot(opcode & 0x3f), atEntry); // restore
                case 0x01 -> location = pointers.pointer(cursor, pointerEncoding); // set_loc
                case 0x02 -> location += cursor.u8() * codeFactor; // advance_loc1
                case 0x03 -> location += cursor.u16() * codeFactor; // advance_loc2
                case 0x04 -> location += cursor.u32() * codeFactor; // advance_loc4
                case 0x06 -> row.restore(slot(cursor.uleb()), atEntry); // restore_extended
                case 0x0a -> { // remember_state
                    if (remembered.size() == DEEPEST_REMEMBERING) {
                        throw new MalformedException("call-frame states nest too deep");
                    }
                    remembered.add(new RuleRow(row));
                }
                case 0x0b -> { // restore_state
                    if (remembered.isEmpty()) {
                        throw new MalformedException("a call-frame state is restored that was never remembered");
                    }
                    row = remembered.remove(remembered.size() - 1);
                }
                case 0x0e -> row.cfaOffset = cursor.uleb(); // def_cfa_offset
                default -> runRarer(opcode, row, cursor);
            }
        }
        row.from = reached;
        row.to = location > address ? location : Long.MAX_VALUE;
        return row;
    }

    private void runRarer(int opcode, RuleRow row, Cursor cursor) {
        switch (opcode) {
            // nop; negate_ra_state and its variant, since every return address on arm64 is unsigned anyway
            case 0x00, 0x2c, 0x2d -> {}
            case 0x05 ->
                row.set(slot(cursor.uleb()), Recovery.AT_OFFSET, cursor.uleb() * dataFactor); // offset_extended
            case 0x07 -> row.set(slot(cursor.uleb()), Recovery.UNDEFINED, 0); // undefined
            case 0x08 -> row.forget(slot(cursor.uleb())); // same_value
            case 0x09 -> row.set(slot(cursor.uleb()), Recovery.IN_REGISTER, arch.slot(cursor.uleb())); // register
            case 0x0c -> defineCfa(row, arch.slot(cursor.uleb()), cursor.uleb()); // def_cfa
            case 0x0d -> row.cfaRegister = arch.slot(cursor.uleb()); // def_cfa_register
            case 0x0f -> defineCfa(row, FrameRule.BY_EXPRESSION, skipExpression(cursor)); // def_cfa_expression
            case 0x10 -> row.set(slot(cursor.uleb()), Recovery.AT_EXPRESSION, skipExpression(cursor)); // expression
            case 0x11 ->
                row.set(slot(cursor.uleb()), Recovery.AT_OFFSET, cursor.sleb() * dataFactor); // offset_extended_sf
            case 0x12 -> defineCfa(row, arch.slot(cursor.uleb()), cursor.sleb() * dataFactor); // def_cfa_sf
            case 0x13 -> row.cfaOffset = cursor.sleb() * dataFactor; // def_cfa_offset_sf
            case 0x14 -> row.set(slot(cursor.uleb()), Recovery.OFFSET_VALUE, cursor.uleb() * dataFactor); // val_offset
            case 0x15 ->
                row.set(slot(cursor.uleb()), Recovery.OFFSET_VALUE, cursor.sleb() * dataFactor); // val_offset_sf
            case 0x16 ->
                row.set(slot(cursor.uleb()), Recovery.EXPRESSION_VALUE, skipExpression(cursor)); // val_expression
            case 0x2e -> cursor.uleb(); // GNU_args_size
            case 0x2f ->
                row.set(slot(cursor.uleb()), Recovery.AT_OFFSET, -cursor.uleb() * dataFactor); // GNU_negative_offset
            default -> throw new MalformedException("the call-frame instruction " + opcode + " is unknown");
        }
    }

    /** PowerPC's .debug_frame numbers the link register 108, which in .eh_frame is a vector register. */
    private static int returnSlot(Architecture arch, long column) {
        if (arch.slot(column) != Architecture.NONE) {
            return arch.slot(column);
        }
        return arch.linkRegister() == Architecture.NONE ? RuleRow.SPARE_SLOT : arch.linkRegister();
    }

    private static void defineCfa(RuleRow row, int slot, long offset) {
        row.cfaRegister = slot;
        row.cfaOffset = offset;
    }

    private static int skipExpression(Cursor cursor) {
        int position = cursor.position();
        cursor.skip(cursor.uleb());
        return position;
    }

    private int slot(long column) {
        return column == returnColumn ? returnSlot : arch.slot(column);
    }
}
