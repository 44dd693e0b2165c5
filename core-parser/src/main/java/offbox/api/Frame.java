package offbox.api;

import org.jspecify.annotations.Nullable;

/** A place in a function. */
public interface Frame {
    /** The short name. Code without one is "libc.so.6+0x27249", and "[gap]" stands for frames that are missing. */
    String function();

    /** The recorded path, "[kernel.kallsyms]" for the kernel; null where no binary holds it. */
    @Nullable
    String binary();

    /**
     * What addr2line would be given. Without the binary it is the file offset; for the kernel and JIT code, the run-time
     * address. It is unsigned.
     */
    long address();

    /** The source file, or null. */
    @Nullable
    String file();

    /** The source line, or 0. */
    int line();

    /** Whether the compiler inlined it into the next frame. */
    boolean inlined();

    /** Whether repair put it here on the evidence of other samples, and not the unwind tables. */
    boolean inferred();
}
