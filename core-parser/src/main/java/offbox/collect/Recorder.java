package offbox.collect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import offbox.bytes.Bytes;
import offbox.bytes.OutputFile;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.export.Escape;
import offbox.perfdata.PerfData;
import offbox.sources.Cache;
import offbox.sources.SymbolOptions;
import offbox.text.Units;

/** Records with perf, here or over ssh. A recording is deleted only once the output that holds it is whole. */
public final class Recorder {
    /** How the stage of the progress begins while perf runs. */
    public static final String RECORDING_STAGE = "Recording on ";

    /** What perf writes before its first sample is smaller than this. */
    private static final int STUB_BYTES = 8192;

    private final RecordRequest request;
    private final SymbolOptions symbols;
    private final Path output;
    private final RecordControl control;
    private final Progress progress;
    private final String workName = "offbox-" + UUID.randomUUID().toString().substring(24) + ".data";

    /**
     * Prepares one recording.
     *
     * @param output a pack, except that a recording on this machine stays a plain perf.data unless the name is a tar's
     */
    public Recorder(
            RecordRequest request, SymbolOptions symbols, Path output, RecordControl control, Progress progress) {
        this.request = request;
        this.symbols = symbols;
        this.output = output;
        this.control = control;
        this.progress = progress;
    }

    /**
     * Records until the command ends or the control stops it, and writes the output.
     *
     * @return lines for the user, which say what was written
     * @throws InputException naming the cause, the remedy, and where the recording is if there is one
     * @throws CancellationException if the progress was cancelled; the control has then been told where the recording is
     */
    public List<String> record() {
        OutputFile.check(output, List.of());
        if (!Files.isWritable(output.toAbsolutePath().resolveSibling(""))) {
            throw new InputException(output + " cannot be written by this user; choose another folder.");
        }
        SshHost host = request.host();
        return host == null ? recordHere() : recordOn(host).summary();
    }

    private List<String> recordHere() {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new InputException("perf runs only on Linux; name a Linux machine to record on over ssh.");
        }
        Machine machine = new LocalMachine(progress);
        Path work = output.toAbsolutePath().resolveSibling(workName);
        boolean packed = Packer.isPackName(output);
        try {
            // A plain recording relies on perf's own cache of binaries to outlive a rebuild; a pack has its copies.
            Machine.Outcome outcome = run(machine, prepare(machine), work.toString(), !packed);
            if (!holdsRecording(work, outcome)) {
                Files.deleteIfExists(work);
                throw new InputException(Remedies.refused(request, machine, outcome));
            }
            if (packed) {
                Pack pack = Packer.pack(work, symbols, output, progress);
                Files.delete(work);
                return pack.summary();
            }
            if (Files.isRegularFile(output)) {
                Files.move(output, Path.of(output + ".old"), StandardCopyOption.REPLACE_EXISTING);
            }
            if (Files.exists(output)) {
                throw new InputException(output + " is not an ordinary file.");
            }
            Files.move(work, output);
            return List.of("Wrote " + output + " (" + Units.bytes(Files.size(output)) + ").");
        } catch (CancellationException e) {
            if (Files.exists(work)) {
                control.print("The recording is kept in " + work);
            }
            throw e;
        } catch (IOException | InputException e) {
            String kept = Files.exists(work) ? "\nThe recording is kept in " + work : "";
            throw new InputException(e.getMessage() + kept, e);
        }
    }

    private Pack recordOn(SshHost host) {
        String remedy = "";
        try (SshSession session = new SshSession(host, control::print, progress);
                Cache.Scratch scratch = Cache.standard().scratch()) {
            PerfFlags flags = prepare(session);
            String work = workFolder(session) + "/" + workName;
            remedy = "\n" + Puller.howToPull(host, work, output);
            Machine.Outcome outcome = run(session, flags, work, false);
            Puller puller = new Puller(session, symbols, progress);
            TargetFiles files = new TargetFiles(session, progress);
            Path copy = scratch.folder().resolve("recording");
            boolean fetched = puller.fetch(work, copy);
            if (!fetched || !holdsRecording(copy, outcome)) {
                if (fetched) {
                    files.delete(work);
                }
                remedy = "";
                throw new InputException(Remedies.refused(request, session, outcome));
            }
            Pack pack = puller.pack(copy, request.pid(), output, scratch.folder());
            try {
                files.delete(work);
            } catch (IOException e) {
                control.print(work + " is left on " + host.name() + ", as the connection ended; it may be deleted.");
            }
            return pack;
        } catch (IOException | InputException | CancellationException e) {
            if (progress.isCancelled()) {
                control.print(remedy.strip());
                throw new CancellationException();
            }
            String cause = e instanceof IOException failure ? Puller.failure(host, failure) : e.getMessage();
            throw new InputException(cause + remedy, e);
        }
    }

    /** Finds whatever would make perf fail, before the command starts. */
    private PerfFlags prepare(Machine machine) throws IOException {
        progress.report("Checking perf on " + machine.name(), Progress.UNKNOWN);
        PerfFlags flags = PerfFlags.tryOut(request, machine);
        if (request.command().isEmpty()) {
            if (machine.run("[ -d /proc/" + request.pid() + " ]").status() != 0) {
                throw new InputException(
                        "No process " + request.pid() + " runs on " + machine.name() + "; look up its id with ps.");
            }
        } else if (machine.run("command -v -- " + Escape.shell(request.command().subList(0, 1)))
                        .status()
                != 0) {
            throw new InputException(
                    request.command().get(0) + " was not found on " + machine.name() + ", or may not be"
                            + " run; give its full path. For a pipeline or variables, record: sh -c 'COMMAND LINE'");
        }
        if (flags.reach() != PerfFlags.Reach.KERNEL) {
            control.print("Time in the kernel is left out, as perf_event_paranoid forbids this user to sample it;"
                    + " 'sudo sysctl kernel.perf_event_paranoid=1' allows it.");
        }
        return flags;
    }

    private Machine.Outcome run(Machine machine, PerfFlags flags, String file, boolean cacheBinaries)
            throws IOException {
        progress.throwIfCancelled();
        progress.report(RECORDING_STAGE + machine.name(), Progress.UNKNOWN);
        control.limitTo(request.duration());
        try {
            Machine.Outcome outcome = machine.record(
                    flags.command(cacheBinaries ? List.of("-o", file) : List.of("-N", "-o", file)), control);
            if (outcome.status() != 0 && !control.wasStopped()) {
                control.print("perf or the command ended with status " + outcome.status() + ".");
            }
            return outcome;
        } finally {
            control.ended();
        }
    }

    /** /var/tmp comes before /tmp, which is often memory. */
    private static String workFolder(SshSession session) throws IOException {
        Machine.Outcome found = session.run("(for folder in \"$TMPDIR\" /var/tmp /tmp \"$HOME\"; do"
                + " [ -d \"$folder\" ] && [ -w \"$folder\" ] && cd \"$folder\" && pwd && exit; done; exit 1)");
        if (found.status() != 0) {
            throw new InputException("No folder on " + session.name() + " takes the recording: $TMPDIR, /var/tmp, /tmp"
                    + " and the home folder are all missing or read-only.");
        }
        return found.output();
    }

    /** perf ends with the command's status, so only the file tells whether perf itself failed. */
    private static boolean holdsRecording(Path file, Machine.Outcome outcome) throws IOException {
        if (!Files.exists(file)) {
            return false;
        }
        if (outcome.status() == 0 || Files.size(file) >= STUB_BYTES) {
            return true;
        }
        try {
            return !new PerfData(Bytes.of(Files.readAllBytes(file))).isUnfinished();
        } catch (MalformedException | InputException e) {
            return false;
        }
    }
}
