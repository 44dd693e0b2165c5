package offbox.cli.terminal;

import java.util.function.Consumer;
import offbox.collect.RecordControl;
import offbox.collect.Recorder;
import offbox.diagnostics.Progress;

/** While perf runs, the first Ctrl-C stops it and keeps the recording, as a closing terminal does. The next gives up. */
public final class StopSignals {
    private final Terminal terminal;
    private volatile boolean cancelled;
    private volatile boolean hungUp;

    public StopSignals(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Takes the signals until the result is closed. */
    public Interrupts sendTo(RecordControl control) {
        Runnable onInterrupt = () -> {
            if (control.awaitsStop()) {
                control.stop();
                terminal.note("Stopping. Ctrl-C again gives up waiting.");
            } else {
                cancelled = true;
            }
        };
        return new Interrupts(onInterrupt, () -> {
            hungUp = true;
            control.stop();
        });
    }

    public boolean terminalClosed() {
        return hungUp;
    }

    /** {@code onRecording} gets the stage in which perf runs, and in which the command may be writing to the terminal. */
    public Progress progress(Consumer<String> onRecording) {
        return new Progress() {
            @Override
            public void report(String stage, double fraction) {
                if (stage.startsWith(Recorder.RECORDING_STAGE)) {
                    onRecording.accept(stage);
                } else if (fraction != UNKNOWN) {
                    terminal.progress().report(stage, fraction);
                }
            }

            @Override
            public boolean isCancelled() {
                return cancelled;
            }
        };
    }
}
