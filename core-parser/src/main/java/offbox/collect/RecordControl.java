package offbox.collect;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The line between recordings and whoever watches them: output comes out, and Stop goes in from any thread. */
public final class RecordControl {
    private final Consumer<String> output;
    private final Consumer<String> remarks;
    private final boolean onTerminal;
    private final Supplier<@Nullable String> password;
    private volatile boolean begun;
    private volatile boolean stopped;

    /** For a watcher that shows all lines alike, and has no password. */
    public RecordControl(Consumer<String> output) {
        this(output, output, false, () -> null);
    }

    /**
     * Creates a control.
     *
     * @param output gets each line that perf, ssh and the command print
     * @param remarks gets what Offbox itself has to say meanwhile
     * @param onTerminal a command on this machine reads and writes Offbox's own standard streams instead
     * @param password for sudo, asked only if it wants one; it gives null if there is none
     */
    public RecordControl(
            Consumer<String> output,
            Consumer<String> remarks,
            boolean onTerminal,
            Supplier<@Nullable String> password) {
        this.output = output;
        this.remarks = remarks;
        this.onTerminal = onTerminal;
        this.password = password;
    }

    /** Ends the recording and keeps it. */
    public void stop() {
        stopped = true;
    }

    /**
     * Whether perf has started and has not been asked to stop. That holds after its end too, as a Ctrl-C on the terminal
     * can end perf before Offbox hears of it.
     */
    public boolean awaitsStop() {
        return begun && !stopped;
    }

    public boolean wasStopped() {
        return stopped;
    }

    void begin() {
        begun = true;
    }

    boolean onTerminal() {
        return onTerminal;
    }

    @Nullable
    String password() {
        return password.get();
    }

    void print(String line) {
        output.accept(line);
    }

    void remark(String line) {
        remarks.accept(line);
    }
}
