package offbox.collect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.diagnostics.InputException;
import offbox.profile.Activity;
import org.jspecify.annotations.Nullable;

/**
 * The flags of perf record for a request, within what one machine allows.
 *
 * @param machineEvents those that depend on the machine: probes, and tracepoints that only some kernels have
 * @param bufferPages for each CPU; stack copies overrun perf's default. 0 leaves the size to perf
 */
record PerfFlags(
        RecordRequest request, String callGraph, List<String> machineEvents, int bufferPages, Reach reach, Age age) {
    private static final int CPU_PAGES = 1024;
    private static final int TRACING_PAGES = 4096;
    private static final int LEAST_PAGES = 128;

    /** "sched:sched_switch", but not "cycles:upp". */
    private static final Pattern TRACEPOINT =
            Pattern.compile("(?<=^|,)[\\w-]+:(?![ukhIGHpPSDWeb]+(,|$))[\\w*?]+(?=,|$)");

    /** How much of the kernel this user may see, from most to least. */
    enum Reach {
        KERNEL,
        USER_SAMPLES,
        /** Some hardened kernels refuse user samples too unless kernel frames are expressly left out. */
        USER_FRAMES
    }

    /** Of perf and the kernel, whichever is older. */
    enum Age {
        FROM_5_12,
        FROM_4_5,
        OLDER
    }

    static PerfFlags best(RecordRequest request, String callGraph, List<String> machineEvents) {
        boolean heavy = request.events().traces() || callGraph.matches("dwarf,\\d{5}");
        return new PerfFlags(
                request, callGraph, machineEvents, heavy ? TRACING_PAGES : CPU_PAGES, Reach.KERNEL, Age.FROM_5_12);
    }

    /** The end of the command line, which says whom to record. */
    static List<String> target(boolean wholeMachine, List<Integer> pids, List<String> command) {
        List<String> words = new ArrayList<>(wholeMachine ? List.of("-a") : List.of());
        if (!pids.isEmpty()) {
            words.addAll(List.of("-p", ShellText.numbers(pids, ",")));
        }
        if (!command.isEmpty()) {
            words.add("--");
            words.addAll(command);
        }
        return words;
    }

    /**
     * The best flags that work, found by recording a shell that does nothing. The user's command is never run twice,
     * and a refusal is explained before it starts.
     */
    PerfFlags tryOut(Shell shell) throws IOException {
        PerfFlags flags = this;
        Shell.Outcome refusal = null;
        while (true) {
            List<String> trial = flags.options();
            trial.addAll(List.of("-N", "-o", "/dev/null", "--", "sh", "-c", ":"));
            Shell.Outcome outcome = shell.run(ShellText.line(trial));
            if (outcome.succeeded()) {
                return flags;
            }
            // Once permission was refused, that is the cause, even if an old perf then rejects a lesser flag.
            refusal = refusal != null && flags.reach == Reach.USER_FRAMES ? refusal : outcome;
            flags = flags.lowered(outcome.output());
            if (flags == null) {
                throw new InputException(Remedies.refused(request, shell.name(), refusal));
            }
        }
    }

    List<String> options() {
        List<String> options = new ArrayList<>(List.of(request.perf(), "record"));
        options.addAll(eventOptions());
        options.addAll(List.of("--call-graph", callGraph));
        if (reach == Reach.USER_FRAMES) {
            options.add("--user-callchains");
        }
        if (bufferPages > 0) {
            options.addAll(List.of("-m", Integer.toString(bufferPages)));
        }
        if (age != Age.OLDER) {
            // The build of every binary, best noted as it is mapped, and the clock that jitdump files use.
            options.addAll(
                    List.of(age == Age.FROM_5_12 ? "--buildid-mmap" : "--buildid-all", "--sample-cpu", "-k", "mono"));
        }
        return options;
    }

    private List<String> eventOptions() {
        RecordEvents wanted = request.events();
        List<String> options = new ArrayList<>();
        List<String> events = new ArrayList<>(wanted.events());
        for (Activity activity : Activity.values()) {
            if (activity == Activity.CPU
                    && !wanted.traces()
                    && wanted.activities().contains(activity)) {
                events.add(0, reach == Reach.KERNEL ? "cpu-clock" : "cpu-clock:u");
            } else if (wanted.activities().contains(activity)) {
                options.addAll(activity.perfFlags(wanted.frequency()));
            }
        }
        boolean sampled = !events.isEmpty();
        events.addAll(machineEvents);
        events.forEach(event -> options.addAll(List.of("-e", event)));
        if (sampled) {
            // A rate would thin out the tracepoints too, of which every hit counts.
            options.replaceAll(word -> TRACEPOINT
                    .matcher(word)
                    .replaceAll("$0/period=1/")
                    .replace("/call-graph=no/", "/call-graph=no,period=1/"));
            options.addAll(List.of("-F", Integer.toString(wanted.frequency())));
        }
        return options;
    }

    /** Flags that ask for less of whatever perf complained about; null if nothing is left to give up. */
    private @Nullable PerfFlags lowered(String complaint) {
        if (bufferPages > 0 && (complaint.contains("mapping pages") || complaint.contains("failed to mmap"))) {
            return new PerfFlags(
                    request, callGraph, machineEvents, bufferPages > LEAST_PAGES ? bufferPages / 2 : 0, reach, age);
        }
        if (reach != Reach.USER_FRAMES && !request.events().traces() && Remedies.isAboutPermission(complaint)) {
            Reach less = reach == Reach.KERNEL ? Reach.USER_SAMPLES : Reach.USER_FRAMES;
            return new PerfFlags(request, callGraph, machineEvents, bufferPages, less, age);
        }
        if (age != Age.OLDER
                && Stream.of("unknown option", "clockid", "build id in mmap").anyMatch(complaint::contains)) {
            return new PerfFlags(
                    request,
                    callGraph,
                    machineEvents,
                    bufferPages,
                    reach,
                    age == Age.FROM_5_12 ? Age.FROM_4_5 : Age.OLDER);
        }
        return null;
    }
}
