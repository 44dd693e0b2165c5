package offbox.collect;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import offbox.analysis.query.Flaws;
import offbox.binaries.Binary;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.bytes.OutputFile;
import offbox.collect.shell.SshHost;
import offbox.collect.shell.TargetFiles;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.perfdata.PerfData;
import offbox.profile.Profile;
import offbox.sources.Archives;
import offbox.sources.Cache;
import offbox.sources.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** Packs a recording with the files that its stacks need, which it learns by loading the recording in full. */
public final class Packer {
    static final String RECORDING = "perf.data";

    private Packer() {}

    /** Whether a file of this name is expected to be a tar archive. */
    public static boolean isPackName(Path file) {
        return PackWriter.isPackName(file.toString());
    }

    /** "board-20250131-142500.tar.zst" for the pack of a recording made there now; null is this machine. */
    public static String defaultName(@Nullable SshHost host) {
        String machine = host == null ? "recording" : host.name().replaceAll("^(ssh://)?(.*@)?", "");
        return machine.replaceAll("[^A-Za-z0-9._-]", "_") + "-" + timeStamp() + ".tar.zst";
    }

    /** The present moment, for a file's name. */
    public static String timeStamp() {
        return LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
    }

    /**
     * Writes a pack, compressed as its name asks.
     *
     * @param recording in any form that Offbox opens and that still holds the perf.data; "-" is standard input
     * @throws InputException if the recording cannot be used or the pack cannot be written
     */
    public static Pack pack(Path recording, SymbolOptions symbols, Path output, Progress progress) {
        OutputFile.check(output, List.of(recording));
        try (Cache.Scratch scratch = Cache.standard().scratch()) {
            Path opened = recording;
            if (recording.toString().equals("-")) {
                opened = scratch.folder().resolve("standard input");
                Files.copy(System.in, opened);
            }
            return new Loaded(opened, symbols, progress).write(output, scratch.folder());
        } catch (IOException e) {
            throw InputException.unreadable(recording, e);
        }
    }

    /** A recording, and the files that loading it used. */
    static final class Loaded {
        private final Path opened;
        private final Progress progress;
        private final PackContents contents = new PackContents();
        private final Profile profile;
        private List<String> replaced = List.of();

        Loaded(Path opened, SymbolOptions symbols, Progress progress) {
            this.opened = opened;
            this.progress = progress;
            profile = ProfileLoader.load(opened, LoadOptions.of(symbols.withObserver(contents)), progress);
        }

        Profile profile() {
            return profile;
        }

        /** Notes the paths whose files were turned down as later ones. */
        Loaded leavingOut(List<String> paths) {
            replaced = paths;
            return this;
        }

        Pack write(Path output, Path scratch) throws IOException {
            Map<String, Bytes> members = new LinkedHashMap<>(recordingFiles(scratch));
            Map<String, Bytes> needed = contents.files();
            needed.forEach(members::putIfAbsent);
            PackWriter writer = new PackWriter(Files.getLastModifiedTime(opened), progress);
            OutputFile.writePrivate(
                    output, List.of(opened), out -> writer.write(members, contents.links(), output.toString(), out));
            List<Binary> missing = profile.binaries().stream()
                    .filter(binary -> !binary.status().usable())
                    .toList();
            return new Pack(output, needed.size(), missing, replaced, Flaws.of(profile));
        }

        /** Writes an archive of the files alone, to lie beside the recording. */
        void writeFiles(Path output) {
            PackWriter writer = new PackWriter(FileTime.from(Instant.now()), progress);
            OutputFile.writePrivate(
                    output, List.of(), out -> writer.write(contents.files(), contents.links(), output.toString(), out));
        }

        /** As perf reads it: out of any archive, and not compressed from outside. */
        private Map<String, Bytes> recordingFiles(Path scratch) throws IOException {
            Cache cache = Cache.standard();
            Path inner = Archives.isArchive(opened, cache) ? Archives.recordingIn(opened, cache, progress) : null;
            Path recording = inner == null ? opened : inner;
            if (recording.endsWith("data") && Files.exists(recording.resolveSibling("data.0"))) {
                recording = recording.toAbsolutePath().resolveSibling("");
            }
            if (Files.isDirectory(recording)) {
                return threadFiles(recording);
            }
            if (Compression.of(recording) != null) {
                try (InputStream plain = Compression.open(recording)) {
                    recording = scratch.resolve(RECORDING);
                    Files.copy(plain, recording);
                }
            }
            Bytes content = Bytes.map(recording);
            if (!PerfData.startsWithMagic(content)) {
                throw new InputException(opened + " is no perf recording and needs no other file; share it as it is.");
            }
            return Map.of(RECORDING, content);
        }

        private static Map<String, Bytes> threadFiles(Path folder) throws IOException {
            Map<String, Bytes> files = new TreeMap<>();
            try (Stream<Path> listing = Files.list(folder)) {
                for (Path file : listing.toList()) {
                    String name = String.valueOf(file.getFileName());
                    if (TargetFiles.isRecordingPart(name)) {
                        files.put(RECORDING + "/" + name, Bytes.map(file));
                    }
                }
            }
            return files;
        }
    }
}
