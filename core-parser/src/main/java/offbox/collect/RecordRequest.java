package offbox.collect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import offbox.collect.shell.SshHost;
import org.jspecify.annotations.Nullable;

/**
 * What to record, and where.
 *
 * @param host null for this machine
 * @param perf the perf program on that machine
 * @param sudo perf runs as root there
 * @param duration stop after this long; null to go on until the command ends or the user stops it
 */
public record RecordRequest(
        @Nullable SshHost host,
        String perf,
        boolean sudo,
        RecordSubject subject,
        RecordEvents events,
        @Nullable Duration duration) {
    /** Throws {@link IllegalArgumentException} with a message for the user. */
    public RecordRequest {
        require(duration == null || duration.toMillis() > 0, "The duration must be more than 0 seconds.");
        require(host == null || !host.name().isBlank(), "Give the name of the machine to reach over ssh.");
    }

    /** The perf command line that this stands for, before the machine, the runtime and the probes have their say. */
    public List<String> perfCommand() {
        List<String> command = new ArrayList<>(sudo ? List.of("sudo") : List.of());
        command.addAll(PerfFlags.best(this, events.callGraph(Set.of(), true), List.of())
                .options());
        command.addAll(PerfFlags.target(subject.wholeMachine(), subject.pids(), subject.command()));
        return command;
    }

    static void require(boolean met, String message) {
        if (!met) {
            throw new IllegalArgumentException(message);
        }
    }
}
