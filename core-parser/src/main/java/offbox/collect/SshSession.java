package offbox.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.export.Escape;

/**
 * One sh on another machine, behind one run of the user's ssh, so that a password is asked for once. Scripts reach it
 * on standard input: the login shell, which may be fish or csh, sees nothing but the word "sh".
 */
final class SshSession implements Machine, AutoCloseable {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(10);

    /**
     * Runs perf (1) beside a watcher that stops it when a line arrives, which is Stop, or when the input ends, which is
     * a dropped connection. Output goes to standard error through a relay that outlives the connection, or perf would
     * die of SIGPIPE before completing its file. The marker (2) tells first that the watcher has the input.
     */
    private static final String RECORD_SCRIPT = """
            { {
                %1$s </dev/null 3>&- 4<&- & perf=$!
                { read -r line <&4; kill $perf; } >/dev/null 2>&1 & watcher=$!
                printf '%%s000' '%2$s' >&3
                wait $perf 2>/dev/null; status=$?
                kill $watcher 2>/dev/null; wait $watcher 2>/dev/null
                echo '%2$s'
                echo $status >&3
            } 2>&1 | { {
                trap '' PIPE
                cat || while IFS= read -r line; do printf '%%s\\n' "$line"; done
            } <&5 >&2 2>/dev/null 3>&- 4<&- & } 5<&0; } 3>&1 4<&0""";

    private final SshHost host;
    private final String marker = "#" + UUID.randomUUID();
    private final Process ssh;
    private final Replies replies;
    private final Transcript transcript;

    interface Reader<T> {
        T read(InputStream reply) throws IOException;
    }

    /** Connects. The connection is closed as soon as {@code progress} is cancelled. */
    SshSession(SshHost host, Consumer<String> output, Progress progress) {
        this.host = host;
        progress.report("Connecting to " + host.name(), Progress.UNKNOWN);
        try {
            ssh = new ProcessBuilder(command(host)).start();
        } catch (IOException e) {
            throw new InputException("ssh could not be started; install an OpenSSH client and put it on the PATH.", e);
        }
        replies = new Replies(ssh.getInputStream(), marker);
        transcript = new Transcript(ssh.getErrorStream(), marker, output);
        closeWhenCancelled(progress);
        try {
            // Whatever the login scripts print goes into this first reply.
            run(":");
        } catch (IOException e) {
            progress.throwIfCancelled();
            transcript.catchUp(LAST_OUTPUT);
            close();
            throw new InputException(
                    "ssh could not connect to " + host.name() + ": " + transcript.recent() + "\nCheck that 'ssh "
                            + Escape.shell(List.of(host.name()))
                            + "' works in a terminal. Without a terminal, ssh needs a key"
                            + " or an agent, and a host key that it already knows.",
                    e);
        }
    }

    private static List<String> command(SshHost host) {
        List<String> command = new ArrayList<>();
        if (Files.isExecutable(Path.of("/bin/sh"))) {
            // Ctrl-C reaches every program on the terminal, and ssh must survive it to fetch the recording.
            command.addAll(List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
        }
        command.add("ssh");
        command.addAll(host.options());
        command.addAll(List.of("-T", "-C", "-o", "ServerAliveInterval=15", "--", host.name(), "sh"));
        return command;
    }

    @Override
    public String name() {
        return host.name();
    }

    @Override
    public synchronized Outcome run(String script) throws IOException {
        request("{ " + script + "\n} </dev/null 2>&1");
        String output = new String(replies.readAllBytes(), UTF_8);
        return new Outcome(replies.finish(), output.strip());
    }

    /** Runs a script and gives its standard output to {@code reader}, which need not read all of it. */
    synchronized <T> T read(String script, Reader<T> reader) throws IOException {
        request("{ " + script + "\n} </dev/null 2>/dev/null");
        T result = reader.read(replies);
        replies.finish();
        return result;
    }

    @Override
    public synchronized Outcome record(List<String> command, RecordControl control) throws IOException {
        transcript.forget();
        request(RECORD_SCRIPT.formatted(Escape.shell(command), marker));
        replies.finish();
        control.started(this::askToStop);
        String status = new String(replies.readAllBytes(), UTF_8).strip();
        replies.finish();
        transcript.catchUp(LAST_OUTPUT);
        if (status.isEmpty()) {
            throw new IOException("the shell that ran perf was killed");
        }
        return new Outcome(Integer.parseInt(status), transcript.recent());
    }

    /** An empty line, which does no harm if perf has just ended and the shell reads it instead of the watcher. */
    private void askToStop() {
        try {
            send("\n");
        } catch (IOException connectionLost) {
            // The watcher then stops perf too, and the reader of the reply reports the loss.
        }
    }

    private void request(String script) throws IOException {
        send(script + "; printf '%s%03d' '" + marker + "' $?\n");
    }

    private void send(String text) throws IOException {
        OutputStream in = ssh.getOutputStream();
        synchronized (in) {
            in.write(text.getBytes(UTF_8));
            in.flush();
        }
    }

    private void closeWhenCancelled(Progress progress) {
        Thread watcher = new Thread(
                () -> {
                    try {
                        while (!ssh.waitFor(100, TimeUnit.MILLISECONDS)) {
                            if (progress.isCancelled()) {
                                close();
                            }
                        }
                    } catch (InterruptedException e) {
                        close();
                    }
                },
                "offbox-ssh");
        watcher.setDaemon(true);
        watcher.start();
    }

    @Override
    public void close() {
        ssh.toHandle().destroy();
    }
}
