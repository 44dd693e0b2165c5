package offbox.collect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.InputException;
import offbox.export.Escape;
import org.jspecify.annotations.Nullable;

/**
 * The flags of perf record for a request, within what one machine allows.
 *
 * @param bufferPages for each CPU; stack copies overrun perf's default. 0 leaves the size to perf
 * @param recentPerf perf and the kernel are 4.5 or later
 */
record PerfFlags(RecordRequest request, int bufferPages, Reach reach, boolean recentPerf) {
    private static final int CPU_PAGES = 1024;
    private static final int TRACING_PAGES = 4096;
    private static final int LEAST_PAGES = 128;

    /** How much of the kernel this user may see, from most to least. */
    enum Reach {
        KERNEL,
        USER_SAMPLES,
        /** Some hardened kernels refuse user samples too unless kernel frames are expressly left out. */
        USER_FRAMES
    }

    static PerfFlags best(RecordRequest request) {
        return new PerfFlags(
                request, request.syscalls() || request.offCpu() ? TRACING_PAGES : CPU_PAGES, Reach.KERNEL, true);
    }

    /**
     * The best flags that work, found by recording a shell that does nothing. The user's command is never run twice,
     * and a refusal is explained before it starts.
     */
    static PerfFlags tryOut(RecordRequest request, Machine machine) throws IOException {
        if (machine.run("command -v " + Escape.shell(List.of(request.perf()))).status() != 0) {
            throw new InputException(Remedies.noPerf(request, machine));
        }
        PerfFlags flags = best(request);
        Machine.Outcome refusal = null;
        while (true) {
            List<String> probe = flags.options();
            probe.addAll(List.of("-N", "-o", "/dev/null", "--", "sh", "-c", ":"));
            Machine.Outcome outcome = machine.run(Escape.shell(probe));
            if (outcome.status() == 0) {
                return flags;
            }
            // Once permission was refused, that is the cause, even if an old perf then rejects a flag that asks for
            // less.
            refusal = refusal != null && flags.reach == Reach.USER_FRAMES ? refusal : outcome;
            flags = flags.lowered(outcome.output());
            if (flags == null) {
                throw new InputException(Remedies.refused(request, machine, refusal));
            }
        }
    }

    List<String> command(List<String> outputOptions) {
        List<String> command = options();
        command.addAll(outputOptions);
        command.addAll(request.command().isEmpty() ? List.of("-p", Integer.toString(request.pid())) : List.of("--"));
        command.addAll(request.command());
        return command;
    }

    private List<String> options() {
        List<String> options = new ArrayList<>(List.of(request.perf(), "record"));
        List<String> events = new ArrayList<>();
        if (request.offCpu()) {
            events.add("cpu-clock/freq=" + request.frequency() + "/");
            events.addAll(List.of("sched:sched_switch", "sched:sched_waking/call-graph=no/"));
            options.add("--switch-events");
        } else if (!request.syscalls()) {
            events.add(reach == Reach.KERNEL ? "cpu-clock" : "cpu-clock:u");
            options.addAll(List.of("-F", Integer.toString(request.frequency())));
        }
        if (request.syscalls()) {
            // A call returns to the stack that made it, so a second copy would only double the file.
            events.addAll(List.of("raw_syscalls:sys_enter", "raw_syscalls:sys_exit/call-graph=no/"));
        }
        for (String event : events) {
            options.addAll(List.of("-e", event));
        }
        options.addAll(List.of("--call-graph", "dwarf," + request.stackBytes()));
        if (reach == Reach.USER_FRAMES) {
            options.add("--user-callchains");
        }
        if (bufferPages > 0) {
            options.addAll(List.of("-m", Integer.toString(bufferPages)));
        }
        if (recentPerf) {
            // Ids for the binaries that only appear inside stacks, and the clock that jitdump files use.
            options.addAll(List.of("--buildid-all", "--sample-cpu", "-k", "mono"));
        }
        return options;
    }

    /** Flags that ask for less of whatever perf complained about; null if nothing is left to give up. */
    private @Nullable PerfFlags lowered(String complaint) {
        if (bufferPages > 0 && (complaint.contains("mapping pages") || complaint.contains("failed to mmap"))) {
            return new PerfFlags(request, bufferPages > LEAST_PAGES ? bufferPages / 2 : 0, reach, recentPerf);
        }
        boolean needsKernel = request.syscalls() || request.offCpu();
        if (reach != Reach.USER_FRAMES && !needsKernel && Remedies.isAboutPermission(complaint)) {
            Reach less = reach == Reach.KERNEL ? Reach.USER_SAMPLES : Reach.USER_FRAMES;
            return new PerfFlags(request, bufferPages, less, recentPerf);
        }
        if (recentPerf && (complaint.contains("unknown option") || complaint.contains("clockid"))) {
            return new PerfFlags(request, bufferPages, reach, false);
        }
        return null;
    }
}
