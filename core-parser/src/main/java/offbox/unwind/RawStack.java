package offbox.unwind;

import java.util.Arrays;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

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
        /** A signal handler or Go's runtime ran on a stack of its own, and only that was copied. */
        OTHER_STACK,
        /** A return probe had swapped the caller's address for its own. */
        RETURN_PROBE,
        /** The kernel could not read the stack. */
        NO_COPY,
        /** The kernel walked it. */
        RECORDED
    }

    int[] locations = new int[256];
    /** For each frame, how far its caller's frame address lies above its own; 0 where that is not known. */
    int[] rises = new int[256];

    int size;
    /** The node of the {@link StackTree} that called the outermost of the frames, if the rest is known already. */
    int callers = StackTree.NONE;

    End end = End.RECORDED;
    boolean unwound;
    int chainLength;
    /** No mapping covers the user code that was running. */
    boolean startsUnmapped;

    long rootAddress;
    long overshoot;
    long deferredCookie;
    boolean deferred;

    void clear() {
        keepOnly(0);
    }

    /** Forgets all but the first frames. */
    void keepOnly(int frames) {
        size = frames;
        callers = StackTree.NONE;
        end = End.RECORDED;
        unwound = startsUnmapped = deferred = false;
        chainLength = 0;
        rootAddress = 0;
    }

    void add(int location, int rise) {
        if (size == locations.length) {
            locations = Arrays.copyOf(locations, 2 * size);
            rises = Arrays.copyOf(rises, 2 * size);
        }
        locations[size] = location;
        rises[size++] = rise;
    }

    /** Puts {@code location} in the place of the first {@code count} frames. */
    void replaceLeaf(int count, int location) {
        int rise = count == 0 ? 0 : rises[count - 1];
        int kept = size - count;
        add(0, 0);
        System.arraycopy(locations, count, locations, 1, kept);
        System.arraycopy(rises, count, rises, 1, kept);
        locations[0] = location;
        rises[0] = rise;
        size = kept + 1;
    }

    /** Returns its node. */
    int addTo(StackTree tree) {
        return tree.intern(callers, locations, rises, size);
    }

    /** Of a stack that was recalled whole, its own node. */
    public int callers() {
        return callers;
    }

    public End end() {
        return end;
    }

    /** Whether it was unwound from a copy, and so has a {@link #rootAddress()}. */
    public boolean isUnwound() {
        return unwound;
    }

    /** The number of addresses in its chain, if the recording does not say at how many the kernel stops; else 0. */
    public int chainLength() {
        return chainLength;
    }

    /** The frame address of the outermost frame that was unwound. With the rises it places every frame on the stack. */
    public long rootAddress() {
        return rootAddress;
    }

    /** How far that address lies beyond the end of the copy. */
    public long overshoot() {
        return overshoot;
    }

    /** Whether its user part comes later, in the record that has {@link #deferredCookie()}. */
    public boolean isDeferred() {
        return deferred;
    }

    public long deferredCookie() {
        return deferredCookie;
    }
}
