package offbox.collect.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.export.Escape;
import org.jspecify.annotations.Nullable;

/**
 * One sh on the machine that records: this one, or another behind one run of the user's ssh, so that a password is
 * asked for once. Scripts reach it on standard input: the login shell, which may be fish or csh, sees nothing but the
 * word "sh". An {@link IOException} means that the machine is out of reach.
 */
public final class Shell implements AutoCloseable {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(10);

    /** Descriptor 9 is for the output of jobs. The traps let {@link #atExit} run however the shell ends. */
    private static final String SET_UP = "exec 9>&2; trap 'exit 1' HUP PIPE TERM";

    private final @Nullable SshHost host;
    /** Starts with a character that output hardly ever has. */
    private final String marker = "\u001e" + UUID.randomUUID();

    private final Map<String, String> exitScripts = new TreeMap<>();
    private final Process process;
    private final Replies replies;
    private final Transcript transcript;
    private boolean sudo;

    /** A script's exit status, and what it printed. */
    public record Outcome(int status, String output) {
        public boolean succeeded() {
            return status == 0;
        }
    }

    interface ReplyReader<T> {
        T read(InputStream reply) throws IOException;
    }

    /**
     * Connects. The shell is closed as soon as {@code progress} is cancelled.
     *
     * @param host null for this machine
     * @param output gets each line that ssh and jobs print
     */
    public Shell(@Nullable SshHost host, Consumer<String> output, Progress progress) {
        this.host = host;
        if (host == null && !System.getProperty("os.name").equals("Linux")) {
            throw new InputException("perf runs only on Linux; name a Linux machine to record on over ssh.");
        }
        progress.report(host == null ? "Starting" : "Connecting to " + host.name(), Progress.UNKNOWN);
        try {
            process = UserPrograms.shielded(host == null ? List.of("/bin/sh") : host.command("sh"))
                    .start();
        } catch (IOException e) {
            throw new InputException("ssh could not be started; install an OpenSSH client and put it on the PATH.", e);
        }
        replies = new Replies(process.getInputStream(), marker);
        transcript = new Transcript(process.getErrorStream(), marker, output);
        closeWhenCancelled(progress);
        try {
            // Whatever the login scripts print goes into this first reply.
            request(SET_UP);
            replies.finish();
        } catch (IOException e) {
            progress.throwIfCancelled();
            transcript.awaitNews(LAST_OUTPUT);
            close();
            throw new InputException(
                    "ssh could not connect to " + name() + ": " + transcript.recent() + "\nCheck that 'ssh "
                            + Escape.command(List.of(name()))
                            + "' works in a terminal. Without a terminal, ssh needs a key"
                            + " or an agent, and a host key that it already knows.",
                    e);
        }
    }

    /** For messages: "this machine", "board". */
    public String name() {
        return host == null ? "this machine" : host.name();
    }

    public boolean isLocal() {
        return host == null;
    }

    /** Runs a script, showing nothing. */
    public synchronized Outcome run(String script) throws IOException {
        request("{ " + script + "\n} </dev/null 2>&1");
        String output = new String(replies.readAllBytes(), charset());
        return new Outcome(replies.finish(), output.strip());
    }

    public boolean succeeds(String script) throws IOException {
        return run(script).succeeded();
    }

    /** What a script prints on standard output. */
    public String output(String script) throws IOException {
        return read(script, reply -> new String(reply.readAllBytes(), charset()).strip());
    }

    /** Runs a script and gives its standard output to {@code reader}, which need not read all of it. */
    synchronized <T> T read(String script, ReplyReader<T> reader) throws IOException {
        request("{ " + script + "\n} </dev/null 2>/dev/null");
        T result = reader.read(replies);
        replies.finish();
        return result;
    }

    /** Starts a script, which ends in an exec. Only on this machine can it have the terminal. */
    public Job start(String script, boolean onTerminal) throws IOException {
        if (onTerminal && isLocal()) {
            return new TerminalJob(script, sudo);
        }
        transcript.forget();
        run(BackgroundJob.SCRIPT.formatted(script, marker));
        return new BackgroundJob(transcript);
    }

    /** The line that something in a job prints to make {@link Job#hasSignalled} true. */
    public String signal() {
        return marker + BackgroundJob.SIGNAL;
    }

    /**
     * Sets what the shell does as it ends, which it also does when Offbox is killed or the connection drops. Scripts
     * run in the order of their keys, and an empty one takes back the earlier one.
     */
    public void atExit(String key, String script) throws IOException {
        exitScripts.put(key, script);
        run("trap " + ShellText.word("exec >/dev/null 2>&1\n" + String.join("\n", exitScripts.values())) + " EXIT");
    }

    /**
     * Goes on as root.
     *
     * @param password asked only if sudo wants one; null if there is none
     */
    public synchronized void becomeRoot(Supplier<@Nullable String> password) throws IOException {
        if (!succeeds("command -v sudo")) {
            throw new InputException("sudo was not found on " + name() + "; install it, or record as root.");
        }
        Outcome allowed = run("sudo -n sh -c :");
        String typed = allowed.succeeded() ? null : password.get();
        if (typed != null) {
            // printf is built in, so the password is in no process's arguments.
            allowed = run("printf '%s\\n' " + ShellText.word(typed) + " | sudo -S -p '' -v && sudo -n sh -c :");
        }
        if (!allowed.succeeded()) {
            throw new InputException("sudo refused on " + name() + ": " + allowed.output()
                    + "\nGive the right password, which is asked for only on a terminal, or record as root.");
        }
        // Nothing more may be sent until the root shell reads the input, or this one would take it.
        send("sudo -n sh -c " + ShellText.word("printf %s000 " + ShellText.word(marker) + "; exec sh") + "; exit\n");
        replies.finish();
        request(SET_UP);
        replies.finish();
        sudo = true;
    }

    /** The end of its input ends the shell. */
    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            // Then it has ended.
        }
        process.toHandle().destroy();
    }

    private Charset charset() {
        return isLocal() ? Charset.forName(System.getProperty("native.encoding")) : UTF_8;
    }

    private void request(String script) throws IOException {
        send(script + "; printf '%s%03d' '" + marker + "' $?\n");
    }

    private void send(String text) throws IOException {
        OutputStream in = process.getOutputStream();
        in.write(text.getBytes(charset()));
        in.flush();
    }

    private void closeWhenCancelled(Progress progress) {
        Thread watcher = new Thread(
                () -> {
                    try {
                        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                            if (progress.isCancelled()) {
                                close();
                                return;
                            }
                        }
                    } catch (InterruptedException e) {
                        close();
                    }
                },
                "offbox-shell");
        watcher.setDaemon(true);
        watcher.start();
    }
}
