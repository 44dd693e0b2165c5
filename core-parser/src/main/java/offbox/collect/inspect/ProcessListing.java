package offbox.collect.inspect;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.SshHost;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import org.jspecify.annotations.Nullable;

/**
 * A process as a user would look for it.
 *
 * @param cpuNanos the CPU time that it has used so far
 */
public record ProcessListing(int pid, String name, long cpuNanos, String commandLine) {
    private static final long TICK_NANOS = 10_000_000;

    /** Each process's id, then its arguments, then an end of line. */
    private static final String COMMAND_LINES =
            "for pid in %s; do printf '\\n%%s ' $pid; tr '\\0\\n' '  ' </proc/$pid/cmdline; done";

    /**
     * The processes of a machine, but for the kernel's own; those that have used the most CPU time come first.
     *
     * @param host null for this machine
     */
    public static List<ProcessListing> of(@Nullable SshHost host) {
        try (Shell shell = new Shell(host, line -> {}, Progress.NONE)) {
            int own = Integer.parseInt(shell.output("echo $$"));
            List<ProcessTable.Entry> entries = ProcessTable.of(shell).all().stream()
                    .filter(entry -> !entry.inKernel() && entry.pid() != own)
                    .toList();
            Map<String, String> commandLines = new HashMap<>();
            shell.output(COMMAND_LINES.formatted(ShellText.numbers(
                            entries.stream().map(ProcessTable.Entry::pid).toList(), " ")))
                    .lines()
                    .map(line -> line.split(" ", 2))
                    .filter(parts -> parts.length == 2)
                    .forEach(parts -> commandLines.put(parts[0], parts[1].strip()));
            return entries.stream()
                    .map(entry -> new ProcessListing(
                            entry.pid(),
                            entry.name(),
                            entry.cpuTicks() * TICK_NANOS,
                            commandLines.getOrDefault(Integer.toString(entry.pid()), "")))
                    .sorted(Comparator.comparingLong(ProcessListing::cpuNanos).reversed())
                    .toList();
        } catch (IOException e) {
            throw new InputException("The processes could not be listed (" + e.getMessage() + "); try again.", e);
        }
    }
}
