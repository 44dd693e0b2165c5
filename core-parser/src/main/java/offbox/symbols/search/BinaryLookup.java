package offbox.symbols.search;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import offbox.binaries.Binary;
import offbox.binaries.Provenance;
import offbox.binaries.RecordedBinary;
import offbox.binaries.Target;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.sources.Candidate;
import offbox.sources.Source;
import offbox.sources.Sources;
import offbox.sources.SymbolOptions;
import offbox.sources.TargetPaths;
import offbox.sources.ThisMachine;
import offbox.sources.UsedFile;
import org.jspecify.annotations.Nullable;

/**
 * The search for the files of one binary: where it may look, and what it took and turned down. Debug files are looked
 * for late and from any thread, so the notes are kept sorted rather than in the order in which they were made.
 */
public final class BinaryLookup {
    private static final int LARGEST_COMPRESSED_BINARY = 128 << 20;

    /** Another build, found where this one should have been. */
    public record Mismatch(String label, @Nullable BuildId id) {}

    public final RecordedBinary recorded;
    public final Target target;
    public final SymbolOptions options;
    public final Sources sources;

    final Provenance.Origin origin;

    /** The other files that had its path. */
    final List<RecordedBinary> rivals;

    private final Recorded recording;
    private volatile boolean askedForTimes;
    private volatile boolean undated;
    private volatile boolean idDisproved;
    private volatile boolean askedForOthers;

    private final Map<String, String> rejections = new TreeMap<>();
    private final Map<String, String> damage = new TreeMap<>();
    private final Map<String, UsedFile> used = new TreeMap<>();
    private final SortedSet<String> missingCompanions = new TreeSet<>();
    private @Nullable Mismatch mismatch;
    private boolean replaced;
    private Binary.@Nullable Rejection doubt;

    public BinaryLookup(
            RecordedBinary recorded, Target target, SymbolOptions options, Sources sources, Recorded recording) {
        this.recorded = recorded;
        this.target = target;
        this.options = options;
        this.sources = sources;
        this.recording = recording;
        this.origin = recording.provenance.of(recorded);
        this.rivals = recording.rivalsOf(recorded);
    }

    /** Every binary of the recording, if the loader has said. */
    public List<RecordedBinary> everyBinary() {
        askedForOthers = true;
        return recording.binaries;
    }

    Provenance provenance() {
        askedForTimes = true;
        return recording.provenance;
    }

    /** Whether the outcome would hold for a recording with these binaries. */
    public boolean holdsFor(Recorded other, Target machine) {
        return target.equals(machine)
                && origin.equals(other.provenance.of(recorded))
                && rivals.equals(other.rivalsOf(recorded))
                && (!askedForOthers || recording.binaries.equals(other.binaries))
                && (!askedForTimes || recording.provenance.lastNanos() == other.provenance.lastNanos());
    }

    /** This machine, if it made the recording under the kernel release that it still runs, and may be used. */
    @Nullable
    public ThisMachine recordingMachine() {
        ThisMachine machine = sources.thisMachine();
        if (machine != null && target.hostname() == null && target.kernelRelease() == null) {
            // perf was killed before it wrote down where it ran.
            askedForOthers = true;
            return recording.hasFilesOn(machine) ? machine : null;
        }
        return machine != null && machine.made(target.hostname(), target.kernelRelease()) ? machine : null;
    }

    /** What a source has at a path, in either spelling of it. */
    static List<Candidate> at(Source source, String path) {
        for (String spelling : TargetPaths.spellings(path.startsWith("/") ? path : "/" + path)) {
            List<Candidate> found = source.at(spelling);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /** Null, with the reason noted, if it is no readable ELF file. */
    @Nullable
    public FoundElf open(Candidate candidate) {
        if (candidate.path().endsWith("/kallsyms")) {
            return null;
        }
        try {
            Bytes content = Bytes.map(candidate.file());
            Compression compression = Compression.of(content);
            if (compression != null) {
                content = inflate(compression, content);
            }
            if (ElfFile.isElf(content)) {
                return new FoundElf(candidate, ElfFile.of(content), compression != null);
            }
            if (recorded.kind() == RecordedBinary.Kind.USER && compression == null && ZippedLibrary.isZip(content)) {
                FoundElf library = ZippedLibrary.at(candidate, content, recorded.fileOffset());
                if (library == null) {
                    reject(candidate.label(), "it is a zip without an uncompressed library where the mapping lay");
                }
                return library;
            }
            reject(candidate.label(), content.size() == 0 ? "it is empty" : "it is not an ELF file");
        } catch (IOException e) {
            rejectUnreadable(candidate, e);
        } catch (MalformedException e) {
            reject(candidate.label(), "it is damaged: " + e.getMessage());
            damaged(candidate.label(), e);
        }
        return null;
    }

    /** One at a time, so that several bombs need no more of the heap than one. */
    private static synchronized Bytes inflate(Compression compression, Bytes content) {
        return compression.decode(content, LARGEST_COMPRESSED_BINARY);
    }

    /** For a file that is only possibly meant for this binary: it is no news if it is something else. */
    @Nullable
    public FoundElf openQuietly(Candidate candidate) {
        try {
            return new FoundElf(candidate, ElfFile.open(candidate.file()), false);
        } catch (IOException | MalformedException e) {
            return null;
        }
    }

    /** The file that answers for the binary, by its build id if one was recorded. */
    @Nullable
    public FoundElf find(boolean thorough) {
        BuildId id = recorded.buildId();
        if (id == null) {
            return new SearchByPath(this).find(thorough);
        }
        FoundElf found = new SearchById(this, id).find(thorough);
        if (!origin.idByPath()) {
            return found;
        }
        if (found == null) {
            // Where perf listed one id for several files, a file with another id may be this one.
            boolean shared = rivals.stream().anyMatch(rival -> id.equals(rival.buildId()));
            found = shared ? new SearchByPath(this).find(thorough) : null;
            idDisproved = found != null;
            return found;
        }
        if (!MappingFit.allows(found, recorded, origin.witnessed())) {
            doubt(found.label(), "it has the build id that perf read at this path, but " + MappingFit.misfit(recorded));
        } else if (hasIdOfSuccessor(id)) {
            rejectSuccessor(found.label());
        } else {
            return found;
        }
        idDisproved = true;
        return new SearchByPath(this).find(thorough);
    }

    private boolean hasIdOfSuccessor(BuildId id) {
        boolean asked = askedForTimes;
        LocalEvidence evidence = LocalEvidence.of(this);
        // Searching again after a preview would cost each ordinary load more than this rare case is worth.
        askedForTimes = asked;
        return evidence != null && evidence.isIdOfSuccessor(id);
    }

    /** Whether the recorded build id proved to be another file's. */
    public boolean isIdDisproved() {
        return idDisproved;
    }

    /** Turns down a file that other evidence would have accepted. */
    synchronized void doubt(String label, String reason) {
        reject(label, reason);
        doubt = doubt == null ? new Binary.Rejection(label, reason) : doubt;
    }

    public synchronized Binary.@Nullable Rejection doubt() {
        return doubt;
    }

    /** How many files had its path. */
    public int filesAtPath() {
        return rivals.size() + 1;
    }

    void noteUndated() {
        undated = true;
    }

    /** Whether this machine's file was taken although the recording may be a copy, whose age is not certain. */
    public boolean isUndated() {
        return undated;
    }

    public void rejectUnreadable(Candidate candidate, IOException cause) {
        reject(
                candidate.label(),
                cause instanceof AccessDeniedException
                        ? "this user may not read it"
                        : "it cannot be read (" + cause.getMessage() + ")");
    }

    public synchronized void reject(String label, String reason) {
        rejections.putIfAbsent(label, reason);
    }

    /** Turns down the file that has taken the binary's path. */
    synchronized void rejectSuccessor(String label) {
        reject(label, "it has been replaced or changed since it was recorded");
        replaced = true;
    }

    /** Whether the target's file at the recorded path is known not to be the one that ran. */
    public synchronized boolean isReplaced() {
        return replaced || recorded.deleted();
    }

    /** Turns down another build. This machine's own libc is no news to someone who reads another machine's profile. */
    synchronized void rejectBuild(String label, @Nullable BuildId actual, BuildId wanted, boolean ofThisMachine) {
        reject(label, (actual == null ? "it has no build id" : "its build id is " + actual) + ", not " + wanted);
        if (mismatch == null && (!ofThisMachine || recordingMachine() != null)) {
            mismatch = new Mismatch(label, actual);
        }
    }

    public void damaged(String label, MalformedException cause) {
        damaged(label, String.valueOf(cause.getMessage()));
    }

    public synchronized void damaged(String label, String problem) {
        damage.putIfAbsent(label, problem);
    }

    synchronized void missingCompanion(String path) {
        missingCompanions.add(path);
    }

    public void use(UsedFile.Role role, String targetPath, FoundElf found) {
        Candidate candidate = found.candidate();
        if (candidate != null && found.start() != 0) {
            useZip(targetPath, candidate);
            return;
        }
        use(new UsedFile(
                recorded.path(),
                role,
                targetPath,
                found.elf().buildId(),
                candidate == null || found.inflated() ? null : candidate.file(),
                found.elf().bytes()));
        String problem = found.damage();
        if (problem != null) {
            damaged(found.label(), problem);
        }
    }

    public void use(UsedFile file) {
        boolean fresh;
        synchronized (this) {
            fresh = used.putIfAbsent(file.role() + file.targetPath(), file) == null;
        }
        Consumer<UsedFile> observer = options.observer();
        if (fresh && observer != null) {
            observer.accept(file);
        }
    }

    private void useZip(String targetPath, Candidate zip) {
        try {
            use(new UsedFile(recorded.path(), UsedFile.Role.CODE, targetPath, null, zip.file(), Bytes.map(zip.file())));
        } catch (IOException e) {
            rejectUnreadable(zip, e);
        }
    }

    public synchronized List<Binary.Rejection> rejections() {
        List<Binary.Rejection> list = new ArrayList<>();
        for (Map.Entry<String, String> entry : rejections.entrySet()) {
            list.add(new Binary.Rejection(entry.getKey(), entry.getValue()));
        }
        return list;
    }

    /** Whether a file was used, or turned down with a reason. */
    public synchronized boolean hasConsidered(Candidate candidate) {
        for (UsedFile file : used.values()) {
            if (candidate.file().equals(file.file())) {
                return true;
            }
        }
        return rejections.containsKey(candidate.label());
    }

    public synchronized List<UsedFile> used() {
        return List.copyOf(used.values());
    }

    /** What is wrong, by the label of each damaged file. */
    public synchronized Map<String, String> damage() {
        return new TreeMap<>(damage);
    }

    public synchronized List<String> missingCompanions() {
        return List.copyOf(missingCompanions);
    }

    public synchronized @Nullable Mismatch mismatch() {
        return mismatch;
    }

    public Binary.Status statusWithoutFile() {
        return mismatch() == null ? Binary.Status.MISSING : Binary.Status.MISMATCH;
    }

    public Binary.Status statusWithFile() {
        return recorded.buildId() == null || idDisproved ? Binary.Status.UNVERIFIED : Binary.Status.FOUND;
    }
}
