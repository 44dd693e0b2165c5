package offbox.viewer.record;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import offbox.collect.RecordControl;
import offbox.collect.RecordRequest;
import offbox.collect.Recorder;
import offbox.diagnostics.Failures;
import offbox.diagnostics.Progress;
import offbox.export.Escape;
import offbox.sources.SymbolOptions;
import offbox.viewer.jobs.BackgroundWork;

/** One recording, made off the UI thread. However fast the command prints, the page has one update waiting at most. */
final class RecordRun implements Progress {
    private static final int KEPT_LINES = 500;
    private static final int LONGEST_LINE = 1000;

    enum Phase {
        PREPARING,
        RECORDING,
        FINISHING,
        DONE,
        FAILED,
        CANCELLED;

        boolean isOver() {
            return compareTo(DONE) >= 0;
        }
    }

    /** {@code message} is the stage, or once it is over the outcome. {@code output} is the last lines that were printed. */
    record Status(Phase phase, String message, double fraction, String output) {}

    private final RecordControl control;
    private final Deque<String> lines = new ArrayDeque<>();
    private final Consumer<Status> listener;
    private volatile boolean cancelled;
    private Phase phase = Phase.PREPARING;
    private String message = "";
    private double fraction = UNKNOWN;
    private boolean updateWaiting;

    /** The listener is called on the UI thread, and hears of the end once. */
    RecordRun(Consumer<Status> listener, String sudoPassword) {
        control =
                new RecordControl(this::print, this::print, false, () -> sudoPassword.isEmpty() ? null : sudoPassword);
        this.listener = listener;
    }

    void start(RecordRequest request, SymbolOptions symbols, Path output) {
        change(Phase.PREPARING, "Starting", UNKNOWN);
        BackgroundWork.run(
                () -> new Recorder(request, symbols, output, control, this).record(),
                written -> change(
                        Phase.DONE,
                        String.join("\n", written.summary())
                                + (written.commandStatus() == 0
                                        ? ""
                                        : "\nThe command failed with status " + written.commandStatus() + "."),
                        1),
                failure -> {
                    if (failure instanceof CancellationException) {
                        change(Phase.CANCELLED, "Cancelled.", 0);
                    } else {
                        change(Phase.FAILED, Failures.explain(failure), 0);
                    }
                });
    }

    /** Ends a recording and keeps it; before and after that, gives up. */
    synchronized void stop() {
        if (phase == Phase.RECORDING) {
            change(Phase.FINISHING, "Stopping", UNKNOWN);
            control.stop();
        } else {
            cancelled = true;
        }
    }

    /** Nobody watches any more: what has been recorded is still packed. */
    synchronized void abandon() {
        if (phase != Phase.FINISHING) {
            stop();
        }
    }

    @Override
    public void report(String stage, double done) {
        synchronized (this) {
            Phase next = phase == Phase.PREPARING ? phase : Phase.FINISHING;
            if (!phase.isOver()) {
                change(stage.startsWith(Recorder.RECORDING_STAGE) ? Phase.RECORDING : next, stage, done);
            }
        }
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    private synchronized void change(Phase next, String text, double done) {
        phase = next;
        message = text;
        fraction = done;
        askForUpdate();
    }

    private synchronized void print(String text) {
        if (phase.isOver()) {
            return;
        }
        for (String line : text.split("\n", -1)) {
            if (lines.size() == KEPT_LINES) {
                lines.removeFirst();
            }
            lines.addLast(Escape.terminal(line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line));
        }
        askForUpdate();
    }

    private void askForUpdate() {
        if (!updateWaiting) {
            updateWaiting = true;
            BackgroundWork.later(() -> listener.accept(takeStatus()));
        }
    }

    private synchronized Status takeStatus() {
        updateWaiting = false;
        return new Status(phase, message, fraction, String.join("\n", lines));
    }
}
