package offbox.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import offbox.diagnostics.Progress;

/** This machine, which must be a Linux one. */
final class LocalMachine implements Machine {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(2);

    private final Progress progress;

    LocalMachine(Progress progress) {
        this.progress = progress;
    }

    @Override
    public String name() {
        return "this machine";
    }

    @Override
    public Outcome run(String script) throws IOException {
        Process shell = new ProcessBuilder("/bin/sh").redirectErrorStream(true).start();
        try (OutputStream in = shell.getOutputStream()) {
            in.write(script.getBytes(UTF_8));
        }
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(waitFor(shell), output.strip());
    }

    @Override
    public Outcome record(List<String> command, RecordControl control) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        boolean inherit = control.onTerminal() && command.contains("--");
        Process perf = (inherit ? builder.inheritIO() : builder.redirectErrorStream(true)).start();
        perf.getOutputStream().close();
        Transcript transcript = new Transcript(perf.getInputStream(), null, control::print);
        // The handle sends SIGTERM, on which perf completes its file; Process.destroy would also close its output.
        control.started(() -> perf.toHandle().destroy());
        int status = waitFor(perf);
        transcript.catchUp(LAST_OUTPUT);
        return new Outcome(status, transcript.recent());
    }

    private int waitFor(Process process) {
        try {
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                progress.throwIfCancelled();
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            process.toHandle().destroy();
        }
    }
}
