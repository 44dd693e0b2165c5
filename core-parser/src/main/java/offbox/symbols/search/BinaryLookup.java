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

    private final List<RecordedBinary> everyBinary;
    private volatile boolean askedForOthers;

    private final Map<String, String> rejections = new TreeMap<>();
    private final Map<String, String> damage = new TreeMap<>();
    private final Map<String, UsedFile> used = new TreeMap<>();
    private final SortedSet<String> missingCompanions = new TreeSet<>();
    private @Nullable Mismatch mismatch;
    private boolean replaced;

    public BinaryLookup(
            RecordedBinary recorded,
            Target target,
            SymbolOptions options,
            Sources sources,
            List<RecordedBinary> everyBinary) {
        this.recorded = recorded;
        this.target = target;
        this.options = options;
        this.sources = sources;
        this.everyBinary = everyBinary;
    }

    /** Every binary of the recording, if the loader has said. */
    public List<RecordedBinary> everyBinary() {
        askedForOthers = true;
        return everyBinary;
    }

    /** Whether the outcome would hold for a recording with these binaries. */
    public boolean holdsFor(List<RecordedBinary> binaries, Target machine) {
        return (!askedForOthers || everyBinary.equals(binaries)) && target.equals(machine);
    }

    /** This machine, if it made the recording under the kernel release that it still runs, and may be used. */
    @Nullable
    public ThisMachine recordingMachine() {
        ThisMachine machine = sources.thisMachine();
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
        return id == null ? new SearchByPath(this).find(thorough) : new SearchById(this, id).find(thorough);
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
        return recorded.buildId() == null ? Binary.Status.UNVERIFIED : Binary.Status.FOUND;
    }
}
