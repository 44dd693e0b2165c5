package offbox.collect.shell;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** A job on this machine that reads and writes Offbox's own standard streams. */
final class TerminalJob implements Job {
    private final Process process;

    TerminalJob(String script, boolean sudo) throws IOException {
        List<String> command = new ArrayList<>(sudo ? List.of("sudo", "-n") : List.of());
        // A hang-up would kill perf before it completes its file.
        command.addAll(List.of("/bin/sh", "-c", "trap '' HUP; " + script));
        process = UserPrograms.builder(command).inheritIO().start();
    }

    @Override
    public int pid() {
        return (int) process.pid();
    }

    @Override
    public OptionalInt awaitEnd(Duration patience) {
        try {
            return process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)
                    ? OptionalInt.of(process.exitValue())
                    : OptionalInt.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    @Override
    public boolean hasSignalled() {
        return false;
    }

    @Override
    public String recentOutput() {
        return "";
    }
}
