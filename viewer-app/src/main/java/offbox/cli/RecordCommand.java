package offbox.cli;

import java.nio.file.Path;
import java.util.List;
import offbox.cli.flags.OutputEndings;
import offbox.cli.flags.RecordFlags;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.terminal.Interrupts;
import offbox.cli.terminal.RawArguments;
import offbox.cli.terminal.StopSignals;
import offbox.cli.terminal.Terminal;
import offbox.collect.Packer;
import offbox.collect.RecordControl;
import offbox.collect.RecordRequest;
import offbox.collect.Recorder;
import offbox.collect.shell.SshHost;
import offbox.diagnostics.Progress;
import offbox.export.Escape;

/** Runs perf with the right flags, here or over ssh, and opens the result. */
final class RecordCommand extends Command {
    private final Option pids = options.text(
                    "--pid", "PID,...", "Record running processes and their children, and not a command.")
            .alias("-p")
            .repeatable();

    private final Option output = options.output("The file to write. The default is perf.data, and with --ssh"
            + " HOST-DATE-TIME.tar.zst. With --ssh, or a name like X.tar.zst, it is a pack that holds the binaries too."
            + " X.offbox is a saved profile.");
    private final RecordFlags flags = new RecordFlags(options);
    private final Option noOpen =
            options.flag("--no-open", "Do not open the window, as happens when run from a terminal with a display.");
    private final SymbolFlags symbols = new SymbolFlags(options);
    private final Option command = options.word("COMMAND", "The program to run, and its arguments.")
            .repeatable()
            .optional();

    RecordCommand() {
        super(
                "Run perf with the right flags, here or over ssh. Ctrl-C stops it and keeps the recording.",
                "record -- ./server --port 8080",
                "record --causes --function handle_request -- ./server",
                "record --ssh board --syscalls --pid 4211 --duration 10");
    }

    @Override
    int run(Terminal terminal) {
        RecordRequest request = flags.request(
                RawArguments.restore(command.texts()),
                pids.items().stream()
                        .map(pid -> pids.integerOf(pid, 1, Integer.MAX_VALUE))
                        .toList());
        OutputEndings.check(output, "a recording, a pack or a saved profile", ".offbox");
        SshHost target = request.host();
        Path file = output.isSet()
                ? PackCommand.file(output)
                : Path.of(target == null ? "perf.data" : Packer.defaultName(target));
        RecordControl control =
                new RecordControl(line -> terminal.err().println(line), terminal::note, true, RecordFlags::askPassword);
        StopSignals signals = new StopSignals(terminal);
        Progress progress = signals.progress(stage -> terminal.note(stage + "; Ctrl-C stops."));
        Recorder.Written written;
        try (Interrupts unused = signals.sendTo(control)) {
            written = new Recorder(request, symbols.symbols(terminal), file, control, progress).record();
        }
        written.summary().forEach(terminal::note);
        int status = written.commandStatus();
        if (status != OK) {
            terminal.note("The command failed with status " + status + ".");
        }
        if (noOpen.isSet() || signals.terminalClosed() || !hasDesktop(terminal)) {
            terminal.note("Open it with: " + Escape.command(List.of("offbox", file.toString())));
            return status;
        }
        int windowStatus = Main.run(List.of(file.toAbsolutePath().toString()), terminal);
        return status != OK ? status : windowStatus;
    }

    /** A script must not be held up by a window. */
    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    private static boolean hasDesktop(Terminal terminal) {
        boolean display = !System.getProperty("os.name").equals("Linux")
                || !terminal.environment().getOrDefault("DISPLAY", "").isEmpty();
        return display && System.console() != null;
    }
}
