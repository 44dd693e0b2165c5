package offbox.profile;

import java.util.Objects;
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
public record StackFrame(
        int function,
        long address,
        boolean inlined,
        boolean inferred,
        @Nullable String file,
        int line) {
    /** The frame of a marker, or of a function of which only the name is known. */
    public static StackFrame of(int function) {
        return new StackFrame(function, 0, false, false, null, 0);
    }

    // Written out for the same reason as in Function.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StackFrame that
                && function == that.function
                && address == that.address
                && inlined == that.inlined
                && inferred == that.inferred
                && line == that.line
                && Objects.equals(file, that.file);
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(address) + function;
    }
}
