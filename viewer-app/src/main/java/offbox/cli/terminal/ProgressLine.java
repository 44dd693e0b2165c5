package offbox.cli.terminal;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import offbox.diagnostics.Progress;
import offbox.export.Escape;

/** One line on standard error that says what is going on, and is wiped before anything else is printed. */
final class ProgressLine implements Progress {
    private static final long QUIET_NANOS = 400_000_000;
    private static final long INTERVAL_NANOS = 100_000_000;
    private static final int LONGEST_STAGE = 60;

    private final PrintStream err;
    private boolean enabled;
    private volatile long nextDraw = System.nanoTime() + QUIET_NANOS;
    private int drawnLength;

    ProgressLine(PrintStream err, boolean enabled) {
        this.err = err;
        this.enabled = enabled;
    }

    @Override
    public void report(String stage, double fraction) {
        if (System.nanoTime() - nextDraw >= 0) {
            draw(stage, fraction);
        }
    }

    synchronized void clear() {
        if (drawnLength > 0) {
            err.print("\r" + " ".repeat(drawnLength) + "\r");
            drawnLength = 0;
        }
    }

    private synchronized void draw(String stage, double fraction) {
        nextDraw = System.nanoTime() + INTERVAL_NANOS;
        enabled = enabled && (drawnLength > 0 || errorsGoToTerminal());
        if (enabled) {
            String text = Escape.terminal(stage);
            text = text.substring(0, Math.min(text.length(), LONGEST_STAGE))
                    + (fraction < 0 ? " ..." : " " + (int) (fraction * 100) + " %");
            err.print("\r" + text + " ".repeat(Math.max(0, drawnLength - text.length())));
            drawnLength = Math.max(drawnLength, text.length());
        }
    }

    /** Java knows only whether input and output are both a terminal, and output is often redirected. */
    @SuppressWarnings("SystemConsoleNull") // Java 22 to 24 always have a console, and then show progress in vain.
    private static boolean errorsGoToTerminal() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException | UnsupportedOperationException e) {
            return System.console() != null;
        }
    }
}
