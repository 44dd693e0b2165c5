package offbox.unwind;

import java.util.Arrays;

/** One sample's {@link Location}s from the leaf to the root. It is filled again for each sample. */
public final class RawStack {
    /** Why a stack ends where it does. */
    public enum End {
        /** At the start of the thread. */
        ROOT,
        /** The copy of the stack ended. */
        COPY_ENDED,
        /** At code that cannot be unwound. */
        NO_RULE,
        /** A signal handler ran on a stack of its own, and only that was copied. */
        OTHER_STACK,
        /** The kernel walked it. */
        RECORDED
    }

    int[] locations = new int[256];
    /** For each frame, how far its caller's frame address lies above its own; 0 where that is not known. */
    int[] rises = new int[256];

    int size;
    End end = End.RECORDED;
    boolean repaired;
    long rootAddress;
    long deferredCookie;
    boolean deferred;

    void clear() {
        size = 0;
        end = End.RECORDED;
        repaired = false;
        rootAddress = 0;
        deferred = false;
    }

    void add(int location, int rise) {
        if (size == locations.length) {
            locations = Arrays.copyOf(locations, 2 * size);
            rises = Arrays.copyOf(rises, 2 * size);
        }
        locations[size] = location;
        rises[size++] = rise;
    }

    public End end() {
        return end;
    }

    /** Whether a hole in it was crossed. */
    public boolean isRepaired() {
        return repaired;
    }

    /** The frame address of the outermost frame that was unwound. With the rises it places every frame on the stack. */
    public long rootAddress() {
        return rootAddress;
    }

    /** Whether its user part comes later, in the record that has {@link #deferredCookie()}. */
    public boolean isDeferred() {
        return deferred;
    }

    public long deferredCookie() {
        return deferredCookie;
    }
}
