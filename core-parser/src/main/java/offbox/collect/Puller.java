package offbox.collect;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import offbox.bytes.Bytes;
import offbox.bytes.OutputFile;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.export.Escape;
import offbox.perfdata.PerfData;
import offbox.sources.Cache;
import offbox.sources.SymbolOptions;

/** Fetches a recording and the files that it needs from another machine, into a pack. It changes nothing there. */
public final class Puller {
    private final SshSession session;
    private final TargetFiles files;
    private final SymbolOptions symbols;
    private final Progress progress;

    Puller(SshSession session, SymbolOptions symbols, Progress progress) {
        this.session = session;
        this.symbols = symbols;
        this.progress = progress;
        files = new TargetFiles(session, progress);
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
        try (SshSession session = new SshSession(host, messages, progress);
                Cache.Scratch scratch = Cache.standard().scratch()) {
            Puller puller = new Puller(session, symbols, progress);
            Path copy = scratch.folder().resolve("recording");
            if (!puller.fetch(path, copy)) {
                throw new InputException(path + " on " + host.name() + " does not exist, or this user may not read it."
                        + " perf lets only the user who recorded read the file: connect as that user, or chown it.");
            }
            return puller.pack(copy, 0, output, scratch.folder());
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
        return "The recording is still on " + host.name() + "; fetch it with:\n  "
                + Escape.shell(List.of("offbox", "pull", host.name() + ":" + path, "-o", output.toString()));
    }

    /** Copies a file, or the parts of a perf record --threads folder; false if there is neither. */
    boolean fetch(String path, Path copy) throws IOException {
        if (files.copy(path, copy)) {
            return true;
        }
        if (session.run("command -v tar").status() != 0) {
            throw new InputException("tar was not found on " + session.name() + "; install it (BusyBox's will do), then"
                    + " fetch the recording with: "
                    + Escape.shell(List.of("offbox", "pull", session.name() + ":" + path)));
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

    /** Loads the copy with the target as a source, and writes the pack. */
    Pack pack(Path copy, int attachedPid, Path output, Path scratch) throws IOException {
        Path fetched = Files.createDirectory(scratch.resolve("files"));
        TargetSource target = new TargetSource(session.name(), files, fetched, attachedPid, ranSameKernel(copy));
        Packer.Loaded loaded = new Packer.Loaded(copy, symbols.withSource(target), progress);
        target.throwFailure();
        return loaded.write(output, scratch);
    }

    /** True too if the recording does not say. */
    private boolean ranSameKernel(Path copy) throws IOException {
        String running = session.run("read -r release </proc/sys/kernel/osrelease && echo \"$release\"")
                .output();
        Bytes content = Bytes.map(Files.isDirectory(copy) ? copy.resolve("data") : copy);
        try {
            String recorded = PerfData.startsWithMagic(content)
                    ? new PerfData(content).features().kernelRelease()
                    : null;
            return recorded == null || recorded.equals(running);
        } catch (MalformedException reportedByTheLoad) {
            return true;
        }
    }
}
