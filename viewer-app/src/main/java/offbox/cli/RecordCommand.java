package offbox.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import offbox.cli.flags.SshFlags;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Interrupts;
import offbox.cli.terminal.Terminal;
import offbox.collect.Packer;
import offbox.collect.RecordControl;
import offbox.collect.RecordRequest;
import offbox.collect.Recorder;
import offbox.collect.SshHost;
import offbox.diagnostics.Progress;
import offbox.export.Escape;

/** Runs perf with the right flags, here or over ssh, and opens the result. */
final class RecordCommand extends Command {
    private final Option host = options.text("--ssh", "HOST", "Record on this machine, reached with your own ssh.");
    private final Option pid = options.text("--pid", "PID", "Record a running process, and not a command.")
            .alias("-p");
    private final Option syscalls = options.flag("--syscalls", "Record every system call instead of CPU samples.");
    private final Option offCpu = options.flag("--off-cpu", "Record waiting time as well as CPU samples.");
    private final Option output = options.output(
            "The file to write. The default is perf.data, and with --ssh"
                    + " HOST-DATE-TIME.tar.zst. With --ssh, or a name like X.tar.zst, it is a pack that holds the binaries too.");
    private final Option duration = options.text("--duration", "SECONDS", "Stop after this long.");
    private final Option frequency = options.text(
                    "--frequency",
                    "HZ",
                    "CPU samples a second; the default is " + RecordRequest.DEFAULT_FREQUENCY + ".")
            .alias("-F");
    private final Option stackSize = options.text(
            "--stack-size",
            "BYTES",
            "How much of the stack each sample copies; the default is " + RecordRequest.DEFAULT_STACK_BYTES + ".");
    private final Option perf = options.text("--perf", "PROGRAM", "The perf to run, if it is not the one on the PATH.");
    private final Option noOpen =
            options.flag("--no-open", "Do not open the window, as happens when run from a terminal with a display.");
    private final SshFlags ssh = new SshFlags(options);
    private final SymbolFlags symbols = new SymbolFlags(options);
    private final Option command = options.word("COMMAND", "The program to run, and its arguments.")
            .repeatable()
            .optional();

    RecordCommand() {
        super(
                "Run perf with the right flags, here or over ssh. Ctrl-C stops it and keeps the recording.",
                "record -- ./server --port 8080",
                "record --ssh board --off-cpu -- /opt/shop/shop",
                "record --ssh board --syscalls --pid 4211 --duration 10");
    }

    @Override
    int run(Terminal terminal) {
        RecordRequest request = request();
        SshHost target = request.host();
        Path file = output.isSet()
                ? PackCommand.file(output)
                : Path.of(target == null ? "perf.data" : Packer.defaultName(target));
        RecordControl control = new RecordControl(line -> terminal.err().println(line), true);
        AtomicBoolean cancelled = new AtomicBoolean();
        Progress progress = new Progress() {
            @Override
            public void report(String stage, double fraction) {
                // The command may be writing to the terminal.
                if (stage.startsWith(Recorder.RECORDING_STAGE)) {
                    terminal.note(stage + "; Ctrl-C stops.");
                } else if (fraction != UNKNOWN) {
                    terminal.progress().report(stage, fraction);
                }
            }

            @Override
            public boolean isCancelled() {
                return cancelled.get();
            }
        };
        try (Interrupts unused = new Interrupts(() -> {
            if (control.awaitsStop()) {
                control.stop();
                terminal.note("Stopping. Ctrl-C again gives up waiting.");
            } else {
                cancelled.set(true);
            }
        })) {
            new Recorder(request, symbols.symbols(terminal), file, control, progress)
                    .record()
                    .forEach(terminal::note);
        }
        if (noOpen.isSet() || !hasDesktop(terminal)) {
            terminal.note("Open it with: " + Escape.shell(List.of("offbox", file.toString())));
            return OK;
        }
        return Main.run(List.of(file.toAbsolutePath().toString()), terminal);
    }

    private RecordRequest request() {
        try {
            return new RecordRequest(
                    host.isSet() ? ssh.host(host.text("")) : null,
                    perf.text("perf"),
                    command.texts(),
                    pid.integer(0, 1, Integer.MAX_VALUE),
                    syscalls.isSet(),
                    offCpu.isSet(),
                    frequency.integer(RecordRequest.DEFAULT_FREQUENCY, 1, Integer.MAX_VALUE),
                    stackSize.integer(RecordRequest.DEFAULT_STACK_BYTES, 8, RecordRequest.MAX_STACK_BYTES),
                    duration.isSet() ? Duration.ofMillis(Math.round(duration.number(0) * 1000)) : null);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    /** A script must not be held up by a window. */
    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    private static boolean hasDesktop(Terminal terminal) {
        boolean display = !System.getProperty("os.name").equals("Linux")
                || !terminal.environment().getOrDefault("DISPLAY", "").isEmpty();
        return display && System.console() != null;
    }
}
