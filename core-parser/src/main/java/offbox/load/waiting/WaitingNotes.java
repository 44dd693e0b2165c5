package offbox.load.waiting;

import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Diagnostic.Topic;
import org.jspecify.annotations.Nullable;

/** Tells the user which calls and waits could not be timed, and why. */
final class WaitingNotes {
    private static final String LARGER_BUFFER = "Record with a larger buffer, such as 'perf record -m 16M'.";

    private WaitingNotes() {}

    static Diagnostic noTracingData(int events) {
        return warning(
                "The recording lacks the description of its " + count(events, "tracepoint")
                        + ", which perf writes when it ends. Their fields, system calls and waits cannot be read.",
                "Record again, and stop perf with Ctrl-C or SIGTERM, or record to a pipe with '-o -'.");
    }

    static void addForCalls(
            List<Diagnostic> notes, int broken, int withoutExitEvent, int sampled, @Nullable String unknownMachine) {
        if (broken > 0) {
            notes.add(warning(
                    "Records are missing around " + count(broken, "system call") + ", left without a duration.",
                    LARGER_BUFFER));
        }
        if (withoutExitEvent > 0) {
            notes.add(warning(
                    "No exit event was recorded for " + count(withoutExitEvent, "system call")
                            + ", left without a duration or a result.",
                    "Record with 'perf trace record', or add the matching sys_exit events."));
        }
        if (sampled > 0) {
            notes.add(warning(
                    "System calls were sampled, not traced, which leaves " + count(sampled, "call")
                            + " without a duration.",
                    "Give -F or -c only to the sampled event: '-e cpu-clock/freq=999/'."));
        }
        // Text that names no architecture has a note of its own.
        if (unknownMachine != null && !unknownMachine.isEmpty()) {
            notes.add(warning(
                    "There is no table of system calls for the architecture '" + unknownMachine
                            + "', so raw_syscalls are shown by number.",
                    "Record the events 'syscalls:sys_enter_*' and 'syscalls:sys_exit_*', which carry their names."));
        }
    }

    static void addForWaits(List<Diagnostic> notes, boolean arrivalsRecorded, int endedUnseen, int cutByLoss) {
        String unseen = "The end of " + count(endedUnseen, "wait") + " was not recorded; off-CPU time leaves that out.";
        if (endedUnseen > 0 && arrivalsRecorded) {
            notes.add(Diagnostic.info(Topic.RECORDING, unseen, null));
        } else if (endedUnseen > 0) {
            notes.add(warning(unseen, "Add --switch-events to 'perf record -e sched:sched_switch'."));
        }
        if (cutByLoss > 0) {
            notes.add(warning(
                    "Records were lost during " + count(cutByLoss, "wait") + ", counted only up to the loss.",
                    LARGER_BUFFER));
        }
    }

    private static Diagnostic warning(String message, String remedy) {
        return Diagnostic.warning(Topic.RECORDING, message, remedy);
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
