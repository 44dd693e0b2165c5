package offbox.unwind;

import offbox.unwind.Walk.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Unless told otherwise, the JVM's compiled methods leave the frame pointer alone. It then still points at the nearest
 * frame of the interpreter, or of the stub through which native code calls Java, and would lead to that frame's caller.
 * This sees through it. For one thread.
 */
final class JavaFrames {
    /** No frame of the interpreter has more bytes of locals and operands. */
    private static final int LARGEST_FRAME = 1 << 16;

    private final Walk walk;
    private final SiteFinder sites;

    JavaFrames(Walk walk, SiteFinder sites) {
        this.walk = walk;
        this.sites = sites;
    }

    /** If the frame pointer belongs to a frame further out, moves the walk there and returns true. */
    boolean skipToOwnerOfFramePointer(Frame frame) {
        long record = walk.registerOrZero(walk.arch.framePointer());
        if (frame.site.role() == CodeRole.JAVA_STUB
                || record - 2 * Long.BYTES < frame.sp
                || !walk.holdsWord(record + Long.BYTES)) {
            return false;
        }
        long callEnd = javaCodeAt(record + Long.BYTES) == null ? record : operandsOfInterpreter(record);
        long slot = highestReturnAddress(frame.sp, callEnd);
        Site owner = slot == 0 ? null : javaCodeAt(slot);
        if (owner == null || owner.role() == CodeRole.JAVA_METHOD) {
            return false;
        }
        Frame found = walk.push(owner, walk.word(slot), slot + Long.BYTES);
        found.guessed = true;
        // Each method in between would have left its return address.
        found.afterGap = highestReturnAddress(frame.sp, slot) != 0;
        found.guessedFramePointer = record;
        return true;
    }

    /**
     * Under its record, the interpreter keeps its caller's stack pointer, and during a call its own: as an address, or in
     * newer JVMs as a distance in words. Returns that, or 0 if the frame is no such thing.
     */
    private long operandsOfInterpreter(long record) {
        long senders = walk.word(record - Long.BYTES) - record;
        long own = walk.word(record - 2 * Long.BYTES);
        long distance = own < 0 && own > -LARGEST_FRAME ? -own * Long.BYTES : record - own;
        boolean fits = senders > 0 && senders < LARGEST_FRAME && distance > 0 && distance < LARGEST_FRAME;
        return fits ? record - distance : 0;
    }

    private long highestReturnAddress(long from, long to) {
        for (long slot = to - Long.BYTES; slot >= from; slot -= Long.BYTES) {
            if (javaCodeAt(slot) != null) {
                return slot;
            }
        }
        return 0;
    }

    private @Nullable Site javaCodeAt(long slot) {
        Site site = walk.holdsWord(slot) ? sites.find((walk.word(slot) & walk.addressMask) - 1) : null;
        return site != null && site.file.isOfJvm() ? site : null;
    }
}
