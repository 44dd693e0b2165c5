package offbox.collect;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import offbox.collect.inspect.ProcessTable;
import offbox.collect.shell.Job;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.diagnostics.Progress;
import org.jspecify.annotations.Nullable;

/** One run of perf, from its start until it and the command have ended. */
final class PerfRun {
    private static final String EXIT_KEY = "perf";
    private static final Duration GLANCE = Duration.ofMillis(50);

    /** How long a command may take to end once it has been asked to. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Duration SLOWEST_START = Duration.ofSeconds(30);

    private final Shell shell;
    private final RecordControl control;
    private final Progress progress;
    private final Job job;
    private final long launchUptime;
    private OptionalInt status = OptionalInt.empty();
    private long startUptime;
    private long endUptime;
    private boolean stopped;

    /** Starts a script that ends by running perf. If Offbox is killed from then on, the shell stops perf. */
    PerfRun(Shell shell, String script, boolean onTerminal, RecordControl control, Progress progress)
            throws IOException {
        this.shell = shell;
        this.control = control;
        this.progress = progress;
        launchUptime = uptime();
        control.begin();
        job = shell.start(script, onTerminal);
        shell.atExit(EXIT_KEY, "kill " + job.pid());
    }

    int pid() {
        return job.pid();
    }

    /** Waits for {@link Shell#signal}, which perf's command gives once the events are enabled; false if perf ends first. */
    boolean awaitSignal() throws IOException {
        while (!job.hasSignalled() && isRunning()) {
            progress.throwIfCancelled();
        }
        startUptime = job.hasSignalled() ? uptime() : 0;
        return job.hasSignalled();
    }

    /** perf begins its file just before it starts the command. */
    void awaitFile(String file) throws IOException {
        while (!shell.succeeds("[ -s " + ShellText.word(file) + " ]") && isRunning()) {
            progress.throwIfCancelled();
        }
    }

    /** Waits until perf ends by itself, or else ends it on Stop or after {@code limit}. */
    Shell.Outcome finish(@Nullable Duration limit) throws IOException {
        long began = System.nanoTime();
        while (isRunning() && !control.wasStopped() && (limit == null || System.nanoTime() - began < limit.toNanos())) {
            progress.throwIfCancelled();
        }
        stopped = status.isEmpty() || control.wasStopped();
        endUptime = stopped ? uptime() : 0;
        if (status.isEmpty()) {
            stop();
        }
        shell.atExit(EXIT_KEY, "");
        return new Shell.Outcome(status.orElseThrow(), job.recentOutput());
    }

    /** Whether Offbox or the user ended it, so that its status says nothing about the command. */
    boolean wasStopped() {
        return stopped || control.wasStopped();
    }

    /**
     * When the recording began and ended on the samples' clock, each 0 if not known. A shell can read only the uptime,
     * which is ahead of that clock by however long the machine has been suspended.
     *
     * @param clockAtLaunch what perf read from the samples' clock as it started; 0 if it did not
     */
    long[] startAndEnd(long clockAtLaunch) {
        long ahead = launchUptime - clockAtLaunch;
        // A little behind is the time that perf took to start. Far behind is a container with an uptime of its own.
        long suspended = ahead < 0 && -ahead < SLOWEST_START.toNanos() ? 0 : ahead;
        return LongStream.of(startUptime, endUptime)
                .map(time -> time == 0 || clockAtLaunch == 0 ? 0 : time - suspended)
                .toArray();
    }

    /** On SIGTERM perf completes its file, passes the signal on to the command alone, and waits for that. */
    private void stop() throws IOException {
        ProcessTable table = ProcessTable.of(shell);
        List<ProcessTable.Entry> family = table.family(List.of(job.pid()), 0).stream()
                .dropWhile(entry -> entry.name().equals("sudo"))
                .toList();
        int perf = family.isEmpty() ? job.pid() : family.get(0).pid();
        List<ProcessTable.Entry> command = family.stream().skip(1).toList();
        shell.run("kill " + perf + " "
                + pids(command.stream().filter(entry -> entry.parent() != perf).toList()));
        long asked = System.nanoTime();
        List<ProcessTable.Entry> left = command;
        while (!left.isEmpty() && System.nanoTime() - asked < GRACE.toNanos()) {
            progress.throwIfCancelled();
            if (!isRunning()) {
                LockSupport.parkNanos(GLANCE.toNanos());
            }
            left = ProcessTable.of(shell).stillRunning(left);
        }
        if (!left.isEmpty()) {
            ProcessTable now = ProcessTable.of(shell);
            left = now.family(
                    now.stillRunning(left).stream().map(ProcessTable.Entry::pid).toList(), 0);
            shell.run("kill -KILL " + pids(left));
            control.remark(
                    "Killed " + left.stream().map(ProcessTable.Entry::label).collect(Collectors.joining(", "))
                            + ", which had not ended " + GRACE.toSeconds() + " s after SIGTERM.");
        }
        while (isRunning()) {
            progress.throwIfCancelled();
        }
    }

    private static String pids(List<ProcessTable.Entry> entries) {
        return ShellText.numbers(entries.stream().map(ProcessTable.Entry::pid).toList(), " ");
    }

    /** Takes a moment if it is. */
    private boolean isRunning() throws IOException {
        status = job.awaitEnd(GLANCE);
        return status.isEmpty();
    }

    /** In nanoseconds; 0 if the machine does not tell. */
    private long uptime() throws IOException {
        String seconds = shell.output("read -r uptime idle </proc/uptime && echo \"$uptime\"");
        return seconds.matches("\\d+\\.\\d+")
                ? new BigDecimal(seconds).movePointRight(9).longValue()
                : 0;
    }
}
