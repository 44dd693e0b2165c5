package offbox.viewer.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.WaitReason;
import offbox.store.ProfileFile;
import offbox.testing.Screenplay;

/**
 * A server whose requests take 2 ms, but for one. From 40 to 70 ms that waits for a lock, whose holder waits for a
 * sleeping archiver. A second worker queues for the lock too, and so does the waking.
 */
public final class Stall {
    public static final int QUICK_REQUESTS = 20;

    private Stall() {}

    public static Profile profile() {
        Screenplay play = new Screenplay().thread("worker");
        for (int request = 0; request < QUICK_REQUESTS; request++) {
            play.span("handle", () -> play.runs("main;handle;parse", 2));
        }
        play.span(
                "handle",
                () -> play.waits("main;handle;append;lock_wait@libc.so.6", WaitReason.SLEEPING, 31)
                        .onLock("journal_lock", LockKind.MUTEX)
                        .wokenBy("second", "main;handle;append;unlock@libc.so.6")
                        .runs("main;handle;append", 1));
        play.waits("main;next_request", WaitReason.SLEEPING, 28).idly();
        play.thread("second")
                .runs("main;handle;parse", 41)
                .waits("main;handle;append;lock_wait@libc.so.6", WaitReason.SLEEPING, 29)
                .onLock("journal_lock", LockKind.MUTEX)
                .wokenBy("flusher", "flush;rotate;unlock@libc.so.6")
                .runs("main;handle;append", 2);
        play.thread("flusher")
                .runs("flush", 38)
                .waits("flush;rotate;read@libc.so.6", WaitReason.SLEEPING, 31)
                .wokenBy("archiver", "archive;write@libc.so.6")
                .runs("flush;rotate", 2);
        play.thread("archiver")
                .runs("archive", 39)
                .waits("archive;throttle;rest*;nanosleep@libc.so.6", WaitReason.SLEEPING, 29)
                .runs("archive", 2);
        return play.build();
    }

    /** The row of the slow request's wait. */
    public static int slowWait(Profile profile) {
        return IntStream.range(0, profile.waits().size())
                .filter(row -> profile.threads()
                        .get(profile.waits().thread(row))
                        .name()
                        .equals("worker"))
                .findFirst()
                .orElseThrow();
    }

    /** Saves it, for a window to open. */
    public static Path savedIn(Path folder) throws IOException {
        Path file = folder.resolve("stall.offbox");
        try (OutputStream out = Files.newOutputStream(file)) {
            ProfileFile.write(profile(), out);
        }
        return file;
    }
}
