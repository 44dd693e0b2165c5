package offbox.dwarf.frame;

import org.jspecify.annotations.Nullable;

/** One kind of unwind table of one file. Safe to share between threads. */
interface RuleTable {
    /** Null if nothing covers the address. It may throw {@link offbox.diagnostics.MalformedException}. */
    @Nullable
    FrameRule ruleAt(long elfAddress);
}
