package offbox.perfdata;

import java.nio.ByteBuffer;

/** A thread's user registers, and a copy of its stack from the stack pointer up. */
public interface ThreadSnapshot {
    /** A bit for each register that it has, by perf's index. None for a kernel thread. */
    long registerMask();

    default boolean hasRegister(int perfIndex) {
        return perfIndex >= 0 && (registerMask() >>> perfIndex & 1) != 0;
    }

    long register(int perfIndex);

    /** What holds the copy, in the target's byte order. */
    ByteBuffer buffer();

    int stackOffset();

    int stackSize();
}
