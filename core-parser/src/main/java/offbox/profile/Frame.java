package offbox.profile;

import org.jspecify.annotations.Nullable;

/**
 * A place in a function. An inlined frame has the address of the frame that holds it.
 *
 * @param function an index into {@link StackTable#functions()}
 * @param address what addr2line would be given: the address in the ELF file, for callers the return address less one.
 *     Without the file it is the file offset; for the kernel and JIT code, the run-time address
 * @param inferred repair put it here, not the unwind tables
 * @param line 0 if not known
 */
public record Frame(
        int function,
        long address,
        boolean inlined,
        boolean inferred,
        @Nullable String file,
        int line) {
    /** The frame of a marker, or of a function of which only the name is known. */
    public static Frame of(int function) {
        return new Frame(function, 0, false, false, null, 0);
    }
}
