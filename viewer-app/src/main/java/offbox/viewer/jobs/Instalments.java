package offbox.viewer.jobs;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Work that only the UI thread may do, such as making the rows of a table, in pieces between which it answers the user.
 * On a quick machine the first piece is all of it.
 */
public final class Instalments {
    private static final long PIECE_NANOS = 10_000_000;
    private static final Queue<Runnable> WAITING = new ArrayDeque<>();

    private static long spent;
    private static boolean scheduled;

    private Instalments() {}

    /** Runs a short step now if this piece has room for it, and else later. Steps keep their order. */
    public static void run(Runnable step) {
        if (WAITING.isEmpty() && spent < PIECE_NANOS) {
            timed(step);
        } else {
            WAITING.add(step);
        }
    }

    /** Leaves all steps to the next piece, since the UI thread has enough to do in this frame. */
    public static void postpone() {
        scheduleNextPiece();
        spent = PIECE_NANOS;
    }

    private static void timed(Runnable step) {
        scheduleNextPiece();
        long start = System.nanoTime();
        step.run();
        spent += System.nanoTime() - start;
    }

    private static void scheduleNextPiece() {
        if (!scheduled) {
            scheduled = true;
            BackgroundWork.later(Instalments::nextPiece);
        }
    }

    private static void nextPiece() {
        scheduled = false;
        spent = 0;
        while (!WAITING.isEmpty() && spent < PIECE_NANOS) {
            timed(WAITING.remove());
        }
    }
}
