package offbox.profile;

import org.jspecify.annotations.Nullable;

/**
 * A function, whether called or inlined, or a marker that stands in a stack like one.
 *
 * @param name short, for graphs: "shop::Cart::total"; "libc.so.6+0x27249" for code without a name. Among namesakes
 *     it grows by what tells them apart: "put(int)", "helper [one.c]"
 * @param fullName with template arguments and parameters, for details
 * @param binary an index into {@link Profile#binaries()}, or {@link #NO_BINARY}
 */
public record Function(Kind kind, String name, String fullName, int binary) {
    public static final int NO_BINARY = -1;

    /** Frames are missing here, and it is not known which. */
    public static final Function GAP = marker(Kind.GAP, "[gap]");

    /** The root of every stack that does not reach its thread's start. */
    public static final Function INCOMPLETE = marker(Kind.INCOMPLETE, "[incomplete]");

    /** Code at an address that no mapping covers. */
    public static final Function UNKNOWN = marker(Kind.UNNAMED, "[unknown]");

    public enum Kind {
        NAMED,
        UNNAMED,
        GAP,
        INCOMPLETE,
        /** The leaf of a system call's stack. */
        SYSCALL,
        /** The leaf of a wait's stack, which tells why the thread was off the CPU. */
        WAIT
    }

    // Written out, because the generated methods take longer to link than a small recording takes to load.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Function that
                && kind == that.kind
                && binary == that.binary
                && name.equals(that.name)
                && fullName.equals(that.fullName);
    }

    @Override
    public int hashCode() {
        return 31 * fullName.hashCode() + binary;
    }

    public static Function marker(Kind kind, String name) {
        return new Function(kind, name, name, NO_BINARY);
    }

    /** Whether it is the leaf that says which system call or wait a stack is of. */
    public boolean namesInterval() {
        return kind == Kind.SYSCALL || kind == Kind.WAIT;
    }
}
