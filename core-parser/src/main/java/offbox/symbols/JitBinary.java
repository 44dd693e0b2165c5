package offbox.symbols;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.Bytes;
import offbox.demangle.JitName;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.Symbol;
import offbox.sources.Candidate;
import offbox.sources.GivenFile;
import offbox.sources.Source;
import offbox.sources.TargetPaths;
import offbox.sources.ThisMachine;
import offbox.sources.UsedFile;
import offbox.symbols.listing.JitCode;
import offbox.symbols.listing.JitDump;
import offbox.symbols.listing.ListingKind;
import offbox.symbols.listing.PerfMap;
import offbox.symbols.listing.TextFile;
import offbox.symbols.search.BinaryLookup;
import org.jspecify.annotations.Nullable;

/** The code that one process made at run time, named by its jitdump and, where that is silent, its perf-PID.map. */
final class JitBinary extends ResolvedBinary {
    private static final String MAP_PREFIX = "perf-";

    private record Listing(Candidate candidate, JitCode code, Bytes content) {
        boolean fits(RecordedBinary process) {
            return code.overlaps(process.start(), process.length());
        }
    }

    private final @Nullable Listing dump;
    private final @Nullable Listing map;

    JitBinary(BinaryLookup search) {
        super(search);
        String dumpPath = search.recorded.companion();
        dump = find(dumpPath != null ? dumpPath : "/tmp/jit-" + search.recorded.pid() + ".dump", ListingKind.JITDUMP);
        map = find(mapPath(), ListingKind.PERF_MAP);
    }

    String mapPath() {
        return "/tmp/perf-" + recorded().pid() + ".map";
    }

    /** Nothing can prove that such a file is from the recorded run. */
    @Override
    public Binary.Status status() {
        return dump == null && map == null ? Binary.Status.MISSING : Binary.Status.UNVERIFIED;
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        JitCode code = codeAt(address);
        return code == null ? null : code.symbol(code.rowAt(address, JitCode.LATEST));
    }

    @Override
    public int generationAt(long address, long timeNanos) {
        return dump == null || !dump.code().isTimed() ? 0 : dump.code().rowAt(address, timeNanos) + 1;
    }

    @Override
    public List<SourceFrame> framesAt(long address, int generation, boolean inlines, boolean lines) {
        JitCode code = codeAt(address);
        if (code == null) {
            return List.of(new SourceFrame(null, null, 0));
        }
        return List.of(placedByName(
                code.frame(generation > 0 ? generation - 1 : code.rowAt(address, JitCode.LATEST), address, lines)));
    }

    /** V8 and Python write a function's script into its name, and V8 also the line at which it starts. */
    private static SourceFrame placedByName(SourceFrame frame) {
        String listed = frame.name();
        if (listed == null || frame.file() != null) {
            return frame;
        }
        JitName name = JitName.parse(listed);
        return new SourceFrame(listed, name.file(), name.line());
    }

    @Override
    Binary.Names names() {
        return status().usable() ? Binary.Names.SYMBOL_TABLE : Binary.Names.NONE;
    }

    @Override
    @Nullable
    String source() {
        Listing listing = dump != null ? dump : map;
        return listing == null ? null : listing.candidate().source().name();
    }

    private @Nullable JitCode codeAt(long address) {
        if (dump != null && dump.code().rowAt(address, JitCode.LATEST) != JitCode.NONE) {
            return dump.code();
        }
        return map != null && map.code().rowAt(address, JitCode.LATEST) != JitCode.NONE ? map.code() : null;
    }

    private @Nullable Listing find(String path, ListingKind kind) {
        Listing found = null;
        String name = TargetPaths.name(path);
        for (Source source : search.sources.all()) {
            if (found == null && source.kind() != Source.Kind.THIS_MACHINE) {
                List<Candidate> candidates = new ArrayList<>(source.at(path));
                candidates.addAll(source.kind() == Source.Kind.SYSROOT ? source.at("/" + name) : source.named(name));
                found = first(candidates, kind);
            }
        }
        if (found == null) {
            found = first(search.sources.besideRecording(name), kind);
        }
        if (found == null) {
            found = underAnotherName(kind);
        }
        ThisMachine machine = search.recordingMachine();
        if (found == null && machine != null) {
            found = first(machine.root().at(path), kind);
        }
        if (found == null && kind == ListingKind.PERF_MAP && dump == null) {
            found = underInnerPid();
        }
        if (found != null) {
            UsedFile.Role role = kind == ListingKind.JITDUMP ? UsedFile.Role.JITDUMP : UsedFile.Role.JIT_MAP;
            search.use(new UsedFile(
                    recorded().path(), role, path, null, found.candidate().file(), found.content()));
        }
        return found;
    }

    /** In a container a process knows itself by another pid, so a file that the user named is matched by its addresses. */
    private @Nullable Listing underAnotherName(ListingKind kind) {
        for (Source source : search.sources.all()) {
            if (source instanceof GivenFile file
                    && !isOfAnotherProcess(file)
                    && ListingKind.of(file.candidate().file()) == kind) {
                Listing listing = first(List.of(file.candidate()), kind);
                if (listing != null && listing.fits(recorded())) {
                    return listing;
                }
                search.reject(
                        file.name(), "it is not named for this process, and lists no code where that had its own");
            }
        }
        return null;
    }

    /** A map that came with the recording, is named for none of its processes, and alone fits this process alone. */
    private @Nullable Listing underInnerPid() {
        List<Candidate> maps = new ArrayList<>(search.sources.besideRecordingStartingWith(MAP_PREFIX));
        for (Source source : search.sources.all()) {
            maps.addAll(source.startingWith(MAP_PREFIX));
        }
        List<RecordedBinary> processes = search.everyBinary().stream()
                .filter(other -> other.kind() == RecordedBinary.Kind.JIT)
                .toList();
        Map<String, Listing> fitting = new TreeMap<>();
        for (Candidate candidate : maps) {
            String name = TargetPaths.name(candidate.targetPath());
            boolean unclaimed = name.endsWith(".map")
                    && processes.stream().noneMatch(other -> other.name().equals(name));
            Listing listing =
                    unclaimed && !fitting.containsKey(name) ? first(List.of(candidate), ListingKind.PERF_MAP) : null;
            if (listing == null || !listing.fits(recorded())) {
                continue;
            }
            if (processes.stream().filter(listing::fits).count() == 1) {
                fitting.put(name, listing);
            } else {
                search.reject(candidate.label(), "it is not named for this process, and its addresses fit others too");
            }
        }
        if (fitting.size() == 1) {
            return fitting.values().iterator().next();
        }
        for (Listing listing : fitting.values()) {
            search.reject(listing.candidate().label(), "it is not named for this process, and other maps fit as well");
        }
        return null;
    }

    private boolean isOfAnotherProcess(GivenFile file) {
        for (RecordedBinary other : search.everyBinary()) {
            if (other.kind() == RecordedBinary.Kind.JIT
                    && !(file.named("perf-" + other.pid() + ".map").isEmpty()
                            && file.named("jit-" + other.pid() + ".dump").isEmpty())) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Listing first(List<Candidate> candidates, ListingKind kind) {
        for (Candidate candidate : candidates) {
            try {
                Listing listing = read(candidate, kind);
                if (!listing.code().isEmpty()) {
                    return listing;
                }
                search.reject(candidate.label(), "it lists no code");
            } catch (IOException e) {
                search.rejectUnreadable(candidate, e);
            } catch (MalformedException e) {
                search.reject(candidate.label(), String.valueOf(e.getMessage()));
            }
        }
        return null;
    }

    private static Listing read(Candidate candidate, ListingKind kind) throws IOException {
        if (kind == ListingKind.JITDUMP) {
            Bytes content = Bytes.map(candidate.file());
            return new Listing(candidate, JitDump.parse(content), content);
        }
        TextFile text = TextFile.read(candidate.file());
        return new Listing(candidate, PerfMap.parse(text), text.content());
    }
}
