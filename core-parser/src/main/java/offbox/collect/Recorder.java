package offbox.collect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import offbox.bytes.Bytes;
import offbox.bytes.OutputFile;
import offbox.collect.inspect.ProcessTable;
import offbox.collect.inspect.RunningProcess;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.SshHost;
import offbox.collect.shell.TargetFiles;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.export.ExportFormat;
import offbox.perfdata.PerfData;
import offbox.perfdata.RecorderNotes;
import offbox.sources.Cache;
import offbox.sources.SymbolOptions;
import offbox.store.ProfileFile;
import offbox.text.Units;

/** Records with perf, here or over ssh. A recording is deleted only once the output that holds it is whole. */
public final class Recorder {
    /** How the stage of the progress begins while perf runs. */
    public static final String RECORDING_STAGE = "Recording on ";

    /** What perf writes before its first sample is smaller than this. */
    private static final int STUB_BYTES = 8192;

    private static final int FULL_DISK_BYTES = 1 << 20;
    private static final int MOST_NAMED_SURVIVORS = 10;

    private final RecordRequest request;
    private final SymbolOptions symbols;
    private final Path output;
    private final RecordControl control;
    private final Progress progress;

    /** Tells the user where the recording is, while there is one that no output holds. */
    private String whereKept = "";

    /** Why the recording is not whole, if it is not. */
    private String flaw = "";

    /**
     * A recording that was written.
     *
     * @param summary lines for the user, which say what was written
     * @param commandStatus the command's exit status; 0 if there was none, or it was stopped
     */
    public record Written(List<String> summary, int commandStatus) {}

    /**
     * Prepares one recording.
     *
     * @param output a saved profile or a pack if its name says so; else a plain perf.data, but over ssh a pack
     */
    public Recorder(
            RecordRequest request, SymbolOptions symbols, Path output, RecordControl control, Progress progress) {
        this.request = request;
        this.symbols = symbols;
        this.output = output;
        this.control = control;
        this.progress = progress;
        OutputFile.check(output, List.of());
        if (!Files.isWritable(output.toAbsolutePath().resolveSibling(""))) {
            throw new InputException(output + " cannot be written by this user; choose another folder.");
        }
    }

    /**
     * Records until the command ends or the control stops it, and writes the output.
     *
     * @throws InputException naming the cause, the remedy, and where the recording is if there is one
     * @throws CancellationException if the progress was cancelled; the control has then been told where the recording is
     */
    public Written record() {
        try (Connection connection = new Connection(request, control, progress)) {
            return record(connection);
        }
    }

    /** As {@link #record()}, over a connection that stays open. */
    public Written record(Connection connection) {
        Written written;
        try (Cache.Scratch scratch = Cache.standard().scratch()) {
            written = recordAndWrite(connection, scratch.folder());
        } catch (IOException | InputException | CancellationException e) {
            if (progress.isCancelled()) {
                whereKept.lines().forEach(control::remark);
                throw new CancellationException();
            }
            SshHost host = request.host();
            String cause =
                    host != null && e instanceof IOException failure ? Puller.failure(host, failure) : e.getMessage();
            throw new InputException((flaw + "\n" + cause + "\n" + whereKept).strip(), e);
        }
        if (!flaw.isEmpty()) {
            throw new InputException(flaw + "\n" + output + " holds only what was recorded until then.");
        }
        return written;
    }

    private Written recordAndWrite(Connection connection, Path scratch) throws IOException {
        Capture capture = new Capture(request, connection, control, progress);
        ProcessFiles processFiles = new ProcessFiles(scratch.resolve("deleted"));
        processFiles.secure(connection.shell(), new TargetFiles(connection.shell(), progress), capture.attached());
        String work = workFile(connection.shell());
        if (isPlain()) {
            // The command may replace its own program.
            cacheBinaries(connection.shell(), capture.programs());
        }
        Shell.Outcome outcome = runPerf(capture, connection, work, scratch);

        Shell shell = connection.shell();
        Puller puller = new Puller(shell, processFiles, connection.lastingCopies(), progress);
        connection.handOver(work);
        Path copy = shell.isLocal() ? Path.of(work) : scratch.resolve("recording");
        boolean exists = shell.isLocal() ? Files.exists(copy) : puller.fetch(work, copy);
        if (!exists || !annotate(copy, capture, outcome, shell)) {
            if (exists) {
                discard(shell, work);
            }
            whereKept = "";
            throw new InputException(Remedies.refused(request, shell.name(), outcome));
        }
        RecordedProcesses recorded = RecordedProcesses.in(copy);
        List<RunningProcess> running = RunningProcess.of(shell, survivors(shell, recorded, capture.wasStopped()));
        capture.runtimes().finish(shell, recorded, running);
        processFiles.note(running);

        List<String> summary;
        if (isPlain() && !request.sudo() && !processFiles.areOutOfSight()) {
            cacheBinaries(shell, recorded.paths());
            summary = List.of(moveIntoPlace(copy));
        } else {
            summary = write(puller.load(copy, work, recorded, symbols, scratch), copy, scratch);
            discard(shell, work);
        }
        boolean ownEnd = !request.subject().command().isEmpty() && !capture.wasStopped();
        return new Written(summary, ownEnd ? outcome.status() : 0);
    }

    private Shell.Outcome runPerf(Capture capture, Connection connection, String work, Path scratch)
            throws IOException {
        try {
            return capture.record(work, symbols, scratch);
        } catch (IOException lost) {
            // On Windows, Ctrl-C ends ssh too. perf then finishes its file as after any lost connection.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
            if (!control.wasStopped() || progress.isCancelled() || capture.perfPid() == 0) {
                throw lost;
            }
            connection.reconnect();
            while (ProcessTable.of(connection.shell()).get(capture.perfPid()) != null) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
            return new Shell.Outcome(0, "");
        } finally {
            SshHost host = request.host();
            if (capture.perfPid() != 0) {
                whereKept = host == null ? "The recording is kept in " + work : Puller.howToPull(host, work, output);
            }
        }
    }

    /** Adds the notes to a whole recording, and finds the flaw of another; false if perf never began to record. */
    private boolean annotate(Path file, Capture capture, Shell.Outcome outcome, Shell shell) throws IOException {
        PerfData data;
        try {
            data = new PerfData(Bytes.map(file));
        } catch (MalformedException | InputException e) {
            return false;
        }
        // perf ends with the command's status, so only the file tells whether perf itself failed.
        if (data.isUnfinished() && Files.size(file) < STUB_BYTES) {
            return false;
        }
        if (data.isUnfinished() || data.missingBytes() > 0 || data.missingFeatures() > 0) {
            flaw = Remedies.unfinished(
                    shell.name(), outcome, shell.isLocal() && file.toFile().getUsableSpace() < FULL_DISK_BYTES);
            return true;
        }
        RecorderNotes notes = capture.notes(data.features().clockNanos());
        if (!notes.equals(RecorderNotes.NONE)) {
            Files.write(file, notes.toBytes(), StandardOpenOption.APPEND);
        }
        return true;
    }

    /** The recorded processes that still run. Those of a command are named, after a moment for the dying to end. */
    private List<Integer> survivors(Shell shell, RecordedProcesses recorded, boolean stopped) throws IOException {
        boolean ours =
                !request.subject().command().isEmpty() && !request.subject().wholeMachine();
        List<ProcessTable.Entry> alive = List.of();
        for (int looks = ours && stopped ? 20 : 1;
                looks > 0 && !recorded.survivors().isEmpty();
                looks--) {
            alive = recorded.survivors().stream()
                    .map(ProcessTable.of(shell)::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (alive.isEmpty() || looks == 1) {
                break;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
        if (ours && !alive.isEmpty()) {
            control.remark("The command left running: "
                    + alive.stream()
                            .limit(MOST_NAMED_SURVIVORS)
                            .map(ProcessTable.Entry::label)
                            .collect(Collectors.joining(", "))
                    + (alive.size() > MOST_NAMED_SURVIVORS
                            ? " and " + (alive.size() - MOST_NAMED_SURVIVORS) + " more."
                            : "."));
        }
        return alive.stream().map(ProcessTable.Entry::pid).toList();
    }

    private List<String> write(Packer.Loaded loaded, Path copy, Path scratch) throws IOException {
        if (isProfile()) {
            OutputFile.write(output, List.of(), out -> ProfileFile.write(loaded.profile(), out));
            return List.of(wrote());
        }
        if (!isPlain()) {
            return loaded.write(output, scratch).summary();
        }
        String wrote = moveIntoPlace(copy);
        loaded.writeFiles(besideOutput(""));
        return List.of(wrote, "Keep " + besideOutput("") + " beside it: that has the files that its stacks need.");
    }

    private String moveIntoPlace(Path work) throws IOException {
        if (Files.isRegularFile(output)) {
            Files.move(output, Path.of(output + ".old"), StandardCopyOption.REPLACE_EXISTING);
        }
        if (Files.isRegularFile(besideOutput(""))) {
            Files.move(besideOutput(""), besideOutput(".old"), StandardCopyOption.REPLACE_EXISTING);
        }
        if (Files.exists(output)) {
            throw new InputException(output + " is not an ordinary file.");
        }
        Files.move(work, output);
        whereKept = "The recording is kept in " + output;
        return wrote();
    }

    /** An archive of this name is found whenever the recording is opened. */
    private Path besideOutput(String age) {
        return Path.of(output + age + ".tar.zst");
    }

    private String wrote() throws IOException {
        return "Wrote " + output + " (" + Units.bytes(Files.size(output)) + ").";
    }

    /** A plain recording relies on perf's cache to outlive a rebuild, and with --buildid-mmap perf does not fill that. */
    private void cacheBinaries(Shell shell, Collection<String> paths) throws IOException {
        String list = paths.stream().filter(path -> !path.contains(",")).collect(Collectors.joining(","));
        if (!list.isEmpty() && !request.sudo()) {
            shell.run(ShellText.line(List.of(request.perf(), "buildid-cache", "--add", list)));
        }
    }

    private void discard(Shell shell, String work) {
        try {
            if (shell.isLocal()) {
                Files.deleteIfExists(Path.of(work));
            } else {
                new TargetFiles(shell, progress).delete(work);
            }
        } catch (IOException e) {
            control.remark(work + " is left on " + shell.name() + " (" + e.getMessage() + "); it may be deleted.");
        }
    }

    private boolean isProfile() {
        return ExportFormat.ofFileName(output.toString()) == ExportFormat.OFFBOX;
    }

    private boolean isPlain() {
        return request.host() == null && !isProfile() && !Packer.isPackName(output);
    }

    /** Over ssh, /var/tmp comes before /tmp, which is often memory. */
    private String workFile(Shell shell) throws IOException {
        String name = "offbox-" + UUID.randomUUID().toString().substring(24) + ".data";
        if (shell.isLocal()) {
            return output.toAbsolutePath().resolveSibling(name).toString();
        }
        Shell.Outcome found = shell.run("(for folder in \"$TMPDIR\" /var/tmp /tmp \"$HOME\"; do"
                + " [ -d \"$folder\" ] && [ -w \"$folder\" ] && cd \"$folder\" && pwd && exit; done; exit 1)");
        if (!found.succeeded()) {
            throw new InputException("No folder on " + shell.name() + " takes the recording: $TMPDIR, /var/tmp, /tmp"
                    + " and the home folder are all missing or read-only.");
        }
        return found.output() + "/" + name;
    }
}
