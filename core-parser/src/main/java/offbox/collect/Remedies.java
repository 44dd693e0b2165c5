package offbox.collect;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.collect.shell.Shell;

/** Says why perf would not record, and what to do about it. */
final class Remedies {
    private static final int QUOTED_LINES = 4;

    private Remedies() {}

    static String noPerf(RecordRequest request, String machine) {
        return request.perf() + " was not found on " + machine + ". Install it: 'apt install linux-perf' on"
                + " Debian, 'apt install linux-tools-$(uname -r)' on Ubuntu, 'dnf install perf' on Fedora, 'apk add"
                + " perf' on Alpine. If it is outside the PATH, give its place with --perf.";
    }

    static boolean isAboutPermission(String complaint) {
        return complaint.contains("perf_event_paranoid")
                || complaint.contains("ermission to enable")
                || complaint.contains("not have permission");
    }

    static String refused(RecordRequest request, String machine, Shell.Outcome outcome) {
        String complaint = outcome.output();
        String where = " on " + machine;
        if (complaint.contains("not found for kernel")) {
            return "The perf" + where + " is only a wrapper, and the one for the running kernel is missing. Install"
                    + " it with 'apt install linux-tools-$(uname -r)'.";
        }
        if (complaint.contains("can't access trace events") || complaint.contains("No permissions to read")) {
            return "This user may not read tracefs" + where + ", which system calls and waits are recorded through."
                    + " Record as root, with --sudo, or allow it there with 'sudo mount -o remount,mode=755 /sys/kernel/tracing',"
                    + " 'sudo chmod -R o+rX /sys/kernel/tracing/events' and 'sudo sysctl"
                    + " kernel.perf_event_paranoid=-1'.";
        }
        if (complaint.contains("No space left")) {
            return "perf did not record" + where
                    + ", as the disk is full; free some space, or record to another place.";
        }
        if (request.events().stacks() == RecordEvents.StackMode.LBR && !isAboutPermission(complaint)) {
            return "perf cannot take LBR stacks" + where
                    + ". They need a recent Intel CPU, seldom work in a virtual machine, and go only with hardware events: add -e cycles, or choose --call-graph dwarf.";
        }
        if (!request.events().events().isEmpty()
                && Stream.of("event syntax error", "not supported").anyMatch(complaint::contains)) {
            return "perf" + where + " cannot record "
                    + String.join(" or ", request.events().events())
                    + "; 'perf list' there names the events that it can. A virtual machine often has no hardware counters.\n"
                    + quoted(complaint);
        }
        if (complaint.contains("unknown tracepoint") || complaint.contains("Unable to find debugfs")) {
            return "The tracepoints that system calls and waits are recorded through were not found" + where
                    + ". Mount them with 'sudo mount -t tracefs nodev /sys/kernel/tracing'; the kernel needs"
                    + " CONFIG_FTRACE, and CONFIG_FTRACE_SYSCALLS for system calls.";
        }
        if (isAboutPermission(complaint)) {
            int level = request.events().traces() ? -1 : request.subject().wholeMachine() ? 0 : 1;
            return "This user may not record" + where + ": perf_event_paranoid forbids it. Add --sudo, or allow it"
                    + " there with 'sudo sysctl kernel.perf_event_paranoid=" + level + "'. A container also needs"
                    + " --cap-add PERFMON"
                    + (!request.subject().pids().isEmpty() ? ", and another user's process needs root." : ".");
        }

        return "perf did not record" + where + ", and ended with status " + outcome.status()
                + (complaint.isBlank() ? "; its own message says why." : ":\n" + quoted(complaint));
    }

    /** @param diskFull as far as is known */
    static String unfinished(String machine, Shell.Outcome outcome, boolean diskFull) {
        return diskFull || outcome.output().contains("No space left")
                ? "The disk on " + machine
                        + " became full, so perf could not finish the recording. Free some space, or record less: a lower --frequency, a smaller --stack-size, or -g."
                : "perf on " + machine + " ended with status " + outcome.status()
                        + " before it had finished the recording.";
    }

    private static String quoted(String complaint) {
        return complaint
                .lines()
                .filter(line -> !line.isBlank())
                .limit(QUOTED_LINES)
                .collect(Collectors.joining("\n"));
    }
}
