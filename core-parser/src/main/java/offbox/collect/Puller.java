package offbox.collect;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import offbox.bytes.OutputFile;
import offbox.collect.inspect.RunningProcess;
import offbox.collect.shell.Shell;
import offbox.collect.shell.SshHost;
import offbox.collect.shell.TargetFiles;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.export.Escape;
import offbox.sources.Cache;
import offbox.sources.SymbolOptions;

/** Fetches a recording and the files that it needs from the machine that made it. It changes nothing there. */
public final class Puller {
    private final Shell shell;
    private final TargetFiles files;
    private final ProcessFiles processFiles;
    private final LastingCopies lasting;
    private final Progress progress;

    Puller(Shell shell, ProcessFiles processFiles, LastingCopies lasting, Progress progress) {
        this.lasting = lasting;
        this.shell = shell;
        this.processFiles = processFiles;
        this.progress = progress;
        files = new TargetFiles(shell, progress);
    }

    /**
     * Writes the pack of a recording on {@code host}.
     *
     * @param path absolute, or from the home folder there
     * @param symbols sources on this machine, which are asked before the target
     * @param messages gets each line that ssh prints
     * @throws InputException naming cause and remedy
     */
    public static Pack pull(
            SshHost host,
            String path,
            SymbolOptions symbols,
            Path output,
            Consumer<String> messages,
            Progress progress) {
        OutputFile.check(output, List.of());
        try (Shell shell = new Shell(host, messages, progress);
                Cache.Scratch scratch = Cache.standard().scratch()) {
            ProcessFiles processFiles = new ProcessFiles(scratch.folder().resolve("deleted"));
            Puller puller = new Puller(shell, processFiles, new LastingCopies(), progress);
            Path copy = scratch.folder().resolve("recording");
            if (!puller.fetch(path, copy)) {
                throw new InputException(path + " on " + host.name() + " does not exist, or this user may not read it."
                        + " perf lets only the user who recorded read the file: connect as that user, or chown it.");
            }
            RecordedProcesses recorded = RecordedProcesses.in(copy);
            processFiles.note(RunningProcess.of(shell, recorded.survivors()));
            return puller.load(copy, path, recorded, symbols, scratch.folder()).write(output, scratch.folder());
        } catch (IOException e) {
            progress.throwIfCancelled();
            throw new InputException(failure(host, e) + " " + howToPull(host, path, output), e);
        }
    }

    /** Tells trouble with this machine's disk from trouble with the connection. */
    static String failure(SshHost host, IOException cause) {
        String reason = String.valueOf(cause.getMessage());
        return cause instanceof FileSystemException || reason.contains("space")
                ? "The copy cannot be written (" + reason + "); free some space, or set OFFBOX_CACHE."
                : "The connection to " + host.name() + " was lost (" + reason + ").";
    }

    static String howToPull(SshHost host, String path, Path output) {
        List<String> words = new ArrayList<>(List.of("offbox", "pull", host.name() + ":" + path));
        words.addAll(host.offboxFlags());
        words.addAll(List.of("-o", output.toString().replaceFirst("\\.offbox$", ".tar.zst")));
        return "The recording is still on " + host.name() + "; fetch it with:\n  " + Escape.command(words);
    }

    /** Copies a file, or the parts of a perf record --threads folder; false if there is neither. */
    boolean fetch(String path, Path copy) throws IOException {
        if (files.copy(path, copy)) {
            return true;
        }
        if (!shell.succeeds("command -v tar")) {
            throw new InputException("tar was not found on " + shell.name()
                    + "; install it (BusyBox's will do), as files are fetched with it.");
        }
        List<String> parts = files.partsOf(path);
        boolean whole = parts.contains("data");
        for (String part : parts) {
            whole = whole
                    && files.copy(
                            path + "/" + part, Files.createDirectories(copy).resolve(part));
        }
        return whole;
    }

    /** Loads the copy of the recording at {@code path}, with the target as a source. */
    Packer.Loaded load(Path copy, String path, RecordedProcesses recorded, SymbolOptions symbols, Path scratch)
            throws IOException {
        if (shell.isLocal() && symbols.noHost()) {
            return new Packer.Loaded(copy, symbols, progress);
        }
        Path fetched = Files.createDirectory(scratch.resolve("files"));
        TargetSource target = new TargetSource(shell, files, fetched, path, recorded, processFiles, lasting);
        Packer.Loaded loaded =
                new Packer.Loaded(copy, processFiles.addTo(symbols).withSource(target), progress);
        target.throwFailure();
        return loaded.leavingOut(target.replaced());
    }
}
