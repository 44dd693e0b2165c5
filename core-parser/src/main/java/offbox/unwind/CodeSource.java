package offbox.unwind;

import offbox.arch.Code;
import offbox.dwarf.frame.FrameRule;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** All that the unwinder asks of a binary. Addresses are those of {@link #address}. Any thread may ask. */
public interface CodeSource {
    /** The address of a place that is given by its file offset. */
    long address(long fileOffset);

    /** Whether the machine code is at hand, and not only names. */
    boolean hasCode();

    /** Whether any file names its code. */
    boolean hasNames();

    /** The executable segment around an address. */
    @Nullable
    Code codeAround(long address);

    @Nullable
    FrameRule ruleAt(long address);

    /** Whether the address lies in a procedure linkage table. */
    boolean isStub(long address);

    @Nullable
    Symbol symbolAt(long address);

    /** Where a program starts; 0 if that is not known. */
    long entry();

    /** Which of the functions that a JIT put at an address over time was there. */
    int generationAt(long address, long timeNanos);
}
