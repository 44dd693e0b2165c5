package offbox.viewer.jobs;

import offbox.diagnostics.InputException;

/** Puts a failure into the user's words. */
public final class Failures {
    private Failures() {}

    public static String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InputException) {
                return String.valueOf(cause.getMessage());
            }
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                return "Offbox ran out of memory at " + megabytes
                        + " MB. Close other recordings, or start it with more:" + " OFFBOX_JAVA_OPTS=-Xmx"
                        + 2 * megabytes + "m";
            }
        }
        return "Offbox has a fault (" + failure + "). Start it with --debug for details to report.";
    }
}
