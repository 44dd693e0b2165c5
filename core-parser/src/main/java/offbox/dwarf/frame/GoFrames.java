package offbox.dwarf.frame;

import java.util.Set;
import offbox.arch.Architecture;
import offbox.bytes.Bytes;
import offbox.dwarf.frame.FrameRule.Convention;
import offbox.dwarf.frame.FrameRule.Recovery;
import offbox.elf.ElfFile;
import offbox.elf.golang.GoFunction;
import offbox.elf.golang.GoTable;
import org.jspecify.annotations.Nullable;

/** Makes rules of the frame sizes in Go's own table, which also tells where Go changes stacks. */
final class GoFrames implements RuleTable {
    /** They leave a goroutine for good: by the time of a sample, it may run elsewhere. */
    private static final Set<String> DEPARTURES = Set.of("runtime.mcall", "runtime.morestack", "gogo");
    /** A signal handler makes it look as if the code that it struck had called one of these. */
    private static final Set<String> INJECTED = Set.of("runtime.asyncPreempt", "runtime.sigpanic0");

    /** What arm64 pushes for such a call: the link register, and padding. */
    private static final int INJECTED_FRAME = 16;

    private final GoTable table;
    private final Architecture arch;

    private GoFrames(GoTable table, Architecture arch) {
        this.table = table;
        this.arch = arch;
    }

    /** Null unless the file is a Go program for x86-64 or arm64. */
    static @Nullable GoFrames of(ElfFile file, Architecture arch) {
        GoTable table = arch.hasFrameRecords() && arch.wordSize() == Long.BYTES ? GoTable.of(file) : null;
        return table == null ? null : new GoFrames(table, arch);
    }

    @Override
    public @Nullable FrameRule ruleAt(long elfAddress) {
        GoFunction function = table.functionAt(elfAddress);
        if (function == null) {
            return null;
        }
        String name = function.name();
        int size = function.frameSizeAt(elfAddress);
        boolean injected = INJECTED.contains(name);
        boolean linked = arch.linkRegister() != Architecture.NONE;
        int returnSlot = linked && !injected ? arch.linkRegister() : RuleRow.SPARE_SLOT;
        RuleRow row = linked ? withLinkRegister(size, returnSlot, injected) : withPushedReturn(size);
        Convention convention = Convention.GO;
        if (name.equals("runtime.sigtramp")) {
            convention = Convention.GO_SWITCH;
        } else if (function.isOutermost()) {
            row.set(returnSlot, Recovery.UNDEFINED, 0);
        } else if (DEPARTURES.contains(name)) {
            convention = Convention.GO_DEPARTURE;
        } else if (function.switchesStacks()) {
            convention = Convention.GO_SWITCH;
            if (!linked && size > 0) {
                // The frame pointer stays on the stack from which the function was called.
                row.cfaRegister = arch.framePointer();
                row.cfaOffset = 2 * Long.BYTES;
            }
        }
        boolean exact = convention == Convention.GO;
        return row.toRule(new FrameRule.Origin(
                function.start(), function.end(), returnSlot, injected, exact, Bytes.EMPTY, convention));
    }

    private RuleRow withPushedReturn(int size) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.stackPointer();
        row.cfaOffset = (long) size + Long.BYTES;
        row.set(RuleRow.SPARE_SLOT, Recovery.AT_OFFSET, -Long.BYTES);
        if (size > 0) {
            row.set(arch.framePointer(), Recovery.AT_OFFSET, -2 * Long.BYTES);
        }
        return row;
    }

    /** The return address lies at the stack pointer, and the frame pointer just below it. */
    private RuleRow withLinkRegister(int size, int returnSlot, boolean injected) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.stackPointer();
        row.cfaOffset = size;
        if (size > 0) {
            row.set(returnSlot, Recovery.AT_OFFSET, -size);
            row.set(arch.framePointer(), Recovery.AT_OFFSET, -(long) size - Long.BYTES);
        }
        if (injected) {
            row.set(arch.linkRegister(), Recovery.AT_OFFSET, 0);
            row.set(arch.stackPointer(), Recovery.OFFSET_VALUE, INJECTED_FRAME);
        }
        return row;
    }
}
