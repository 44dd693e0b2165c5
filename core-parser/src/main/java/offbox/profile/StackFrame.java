package offbox.profile;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place in a function. An inlined frame has the address of the frame that holds it.
 *
 * @param function an index into {@link StackTable#functions()}
 * @param address what addr2line would be given: the address in the ELF file, for callers the return address less one.
 *     Without the file it is the file offset; for the kernel and JIT code, the run-time address
 * @param inferred repair put it here, not the unwind tables; or its memory is taken for a copy of its binary's code
 * @param line 0 if not known
 * @param symbol the exact symbol, such as "work.constprop.0"; null if that is the function's full name
 */
public record StackFrame(
        int function,
        long address,
        boolean inlined,
        boolean inferred,
        @Nullable String file,
        int line,
        @Nullable String symbol) {
    public StackFrame(int function, long address, boolean inlined, boolean inferred, @Nullable String file, int line) {
        this(function, address, inlined, inferred, file, line, null);
    }

    /** The exact symbol; {@code of} is this frame's function. */
    public String symbolIn(Function of) {
        return symbol != null ? symbol : of.fullName();
    }

    /** The function's short name, unless this is a clone of it. */
    public String shortSymbolIn(Function of) {
        return symbol != null && symbol.length() > of.fullName().length() ? symbol : of.name();
    }

    /** Whether this is a piece that the compiler cut out of the caller's function, so that the call is no recursion. */
    public boolean continues(StackFrame caller) {
        return function == caller.function
                && symbol != null
                && !symbol.equals(caller.symbol)
                && (symbol.contains(".part.") || symbol.contains(".cold"));
    }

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
                && Objects.equals(file, that.file)
                && Objects.equals(symbol, that.symbol);
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(address) + function;
    }
}
