package offbox.collect;

import java.util.List;

/** Says why perf would not record, and what to do about it. */
final class Remedies {
    private static final int QUOTED_LINES = 4;

    private Remedies() {}

    static String noPerf(RecordRequest request, Machine machine) {
        return request.perf() + " was not found on " + machine.name() + ". Install it: 'apt install linux-perf' on"
                + " Debian, 'apt install linux-tools-$(uname -r)' on Ubuntu, 'dnf install perf' on Fedora, 'apk add"
                + " perf' on Alpine. If it is outside the PATH, give its place with --perf.";
    }

    static boolean isAboutPermission(String complaint) {
        return complaint.contains("perf_event_paranoid")
                || complaint.contains("ermission to enable")
                || complaint.contains("not have permission");
    }

    static String refused(RecordRequest request, Machine machine, Machine.Outcome outcome) {
        String complaint = outcome.output();
        String where = " on " + machine.name();
        if (complaint.contains("not found for kernel")) {
            return "The perf" + where + " is only a wrapper, and the one for the running kernel is missing. Install"
                    + " it with 'apt install linux-tools-$(uname -r)'.";
        }
        if (complaint.contains("can't access trace events") || complaint.contains("No permissions to read")) {
            return "This user may not read tracefs" + where + ", which system calls and waits are recorded through."
                    + " Record as root, or allow it there with 'sudo mount -o remount,mode=755 /sys/kernel/tracing',"
                    + " 'sudo chmod -R o+rX /sys/kernel/tracing/events' and 'sudo sysctl"
                    + " kernel.perf_event_paranoid=-1'.";
        }
        if (complaint.contains("unknown tracepoint") || complaint.contains("Unable to find debugfs")) {
            return "The tracepoints that system calls and waits are recorded through were not found" + where
                    + ". Mount them with 'sudo mount -t tracefs nodev /sys/kernel/tracing'; the kernel needs"
                    + " CONFIG_FTRACE, and CONFIG_FTRACE_SYSCALLS for system calls.";
        }
        if (isAboutPermission(complaint)) {
            int level = request.syscalls() || request.offCpu() ? -1 : 1;
            return "This user may not record" + where + ": perf_event_paranoid forbids it. Record as root, or allow it"
                    + " there with 'sudo sysctl kernel.perf_event_paranoid=" + level + "'. A container also needs"
                    + " --cap-add PERFMON" + (request.pid() > 0 ? ", and another user's process needs root." : ".");
        }
        List<String> lines = complaint
                .lines()
                .filter(line -> !line.isBlank())
                .limit(QUOTED_LINES)
                .toList();
        return "perf did not record" + where + ", and ended with status " + outcome.status()
                + (lines.isEmpty() ? "; its own message says why." : ":\n" + String.join("\n", lines));
    }
}
