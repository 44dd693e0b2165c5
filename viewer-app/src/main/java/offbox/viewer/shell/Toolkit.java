package offbox.viewer.shell;

import javafx.application.Platform;
import offbox.diagnostics.InputException;

/** Starts JavaFX, or says in plain words why it cannot. */
final class Toolkit {
    private static final String INSTEAD =
            " Without a window, try: offbox flamegraph FILE -o flame.svg, or: offbox report FILE";

    private Toolkit() {}

    /** Runs {@code first} on the UI thread. */
    static void start(Runnable first) {
        try {
            Platform.startup(first);
        } catch (IllegalStateException alreadyRunning) {
            Platform.runLater(first);
        } catch (RuntimeException | LinkageError failure) {
            throw new InputException(explain(failure), failure);
        }
        Platform.setImplicitExit(false);
    }

    private static String explain(Throwable failure) {
        if (!String.valueOf(failure.getMessage()).contains("DISPLAY")) {
            return "The window cannot start (" + failure.getMessage() + "). On Linux it needs GTK 3 and libXtst"
                    + " (Debian: apt install libgtk-3-0 libxtst6)." + INSTEAD;
        }
        return "The window needs a display, and none could be opened. Run Offbox on a desktop, or under ssh -X or xvfb-run."
                + INSTEAD;
    }
}
