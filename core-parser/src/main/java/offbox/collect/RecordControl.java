package offbox.collect;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The line between one recording and whoever watches it: output comes out, and Stop goes in from any thread. */
public final class RecordControl {
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final Consumer<String> output;
    private final boolean onTerminal;
    private volatile boolean begun;
    private volatile boolean recording;
    private @Nullable Duration limit;

    /**
     * Creates the control of one recording.
     *
     * @param output gets each line that perf, ssh and the command print
     * @param onTerminal a command on this machine reads and writes Offbox's own standard streams instead
     */
    public RecordControl(Consumer<String> output, boolean onTerminal) {
        this.output = output;
        this.onTerminal = onTerminal;
    }

    /** Ends the recording and keeps it. */
    public void stop() {
        stopped.complete(null);
    }

    /**
     * Whether perf has started and has not been asked to stop. That holds after its end too, as a Ctrl-C on the terminal
     * can end perf before Offbox hears of it.
     */
    public boolean awaitsStop() {
        return begun && !stopped.isDone();
    }

    void limitTo(@Nullable Duration duration) {
        limit = duration;
    }

    /** perf has started, and {@code stopper} ends it. */
    void started(Runnable stopper) {
        begun = true;
        recording = true;
        var unusedStop = stopped.thenRun(() -> {
            if (recording) {
                stopper.run();
            }
        });
        if (limit != null) {
            var unusedTimer = stopped.completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    void ended() {
        recording = false;
    }

    boolean wasStopped() {
        return stopped.isDone();
    }

    boolean onTerminal() {
        return onTerminal;
    }

    void print(String line) {
        output.accept(line);
    }
}
