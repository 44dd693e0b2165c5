package offbox.collect;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to record.
 *
 * @param host null for this machine
 * @param perf the perf program on that machine
 * @param command what to run, or empty to attach to {@code pid}
 * @param syscalls every system call; CPU samples too only with {@code offCpu}
 * @param offCpu waits as well as CPU samples
 * @param frequency CPU samples a second
 * @param stackBytes how much of the stack each sample copies
 * @param duration stop after this long; null to go on until the command ends or the user stops it
 */
public record RecordRequest(
        @Nullable SshHost host,
        String perf,
        List<String> command,
        int pid,
        boolean syscalls,
        boolean offCpu,
        int frequency,
        int stackBytes,
        @Nullable Duration duration) {

    /** Not round, so that samples do not fall in step with timers. */
    public static final int DEFAULT_FREQUENCY = 997;

    public static final int DEFAULT_STACK_BYTES = 8192;
    public static final int MAX_STACK_BYTES = 65528;

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    public RecordRequest {
        command = List.copyOf(command);
        require(!command.isEmpty() || pid > 0, "Give a command to run, or the id of a running process.");
        require(command.isEmpty() || pid == 0, "Give either a command or a process id, not both.");
        require(frequency > 0, "The sampling rate must be at least 1.");
        require(stackBytes >= 8 && stackBytes <= MAX_STACK_BYTES, "The stack size must be from 8 to 65528 bytes.");
        require(duration == null || duration.toMillis() > 0, "The duration must be more than 0 seconds.");
        require(host == null || !host.name().isBlank(), "Give the name of the machine to reach over ssh.");
    }

    /** The perf command line that this stands for, where the machine allows all that it asks. */
    public List<String> perfCommand() {
        return PerfFlags.best(this).command(List.of());
    }

    private static void require(boolean met, String message) {
        if (!met) {
            throw new IllegalArgumentException(message);
        }
    }
}
