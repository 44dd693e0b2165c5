package offbox.diagnostics;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;

/** Puts a failure into the user's words, the same in the window and on the command line. */
public final class Failures {
    private Failures() {}

    /** Worker threads wrap what they throw, so this looks through the causes. */
    public static String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InputException) {
                return String.valueOf(cause.getMessage());
            }
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                return "The " + megabytes
                        + " MB that Java may use ran out; allow more, for instance with OFFBOX_JAVA_OPTS=-Xmx"
                        + Math.max(1, (megabytes * 2 + 1023) / 1024) + "g.";
            }
            if (cause instanceof InternalError
                    && String.valueOf(cause.getMessage()).contains("unsafe memory access")) {
                return "A recording or a binary changed while it was read; try again once nothing writes to it.";
            }
            if (cause instanceof MalformedException) {
                return "The input is damaged (" + cause.getMessage() + "); copy or record it again.";
            }
        }
        if (failure instanceof CancellationException) {
            return "Cancelled.";
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            return "Reading or writing failed (" + failure.getMessage() + "); check the paths and the disk.";
        }
        return "Offbox itself failed (" + failure
                + "); please report this, with the output of the same command under --debug.";
    }
}
