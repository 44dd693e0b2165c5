package offbox.symbols.search;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.diagnostics.MalformedException;
import offbox.elf.DynamicSegment;
import offbox.elf.ElfFile;
import offbox.sources.Candidate;
import offbox.sources.GivenFile;
import offbox.sources.Source;
import offbox.sources.TargetPaths;
import offbox.sources.ThisMachine;
import org.jspecify.annotations.Nullable;

/** Finds a binary for which the recording has no build id: by path, then by name, and only if one build fits. */
final class SearchByPath {
    private final BinaryLookup search;
    private final RecordedBinary recorded;
    private final CandidatePaths wanted;

    SearchByPath(BinaryLookup search) {
        this.search = search;
        this.recorded = search.recorded;
        this.wanted = CandidatePaths.of(search.recorded, search.target);
    }

    /** @param thorough whether it is worth listing a sysroot */
    @Nullable
    FoundElf find(boolean thorough) {
        // Only an inode tells apart files that had one path and are laid out alike.
        FoundElf found = search.rivals.isEmpty() ? null : onThisMachine();
        for (Source source : search.sources.all()) {
            if (found == null && source.kind() != Source.Kind.THIS_MACHINE) {
                found = onlyFit(wanted.byPath(source));
            }
            // What --symbols names comes first by name too: it is seldom laid out like the target.
            if (found == null && (source.kind() == Source.Kind.FILE || source.kind() == Source.Kind.FOLDER)) {
                found = onlyFit(wanted.byName(source));
            }
        }
        for (Source source : search.sources.all()) {
            boolean listed = source.kind() == Source.Kind.ARCHIVE || (thorough && source.kind() == Source.Kind.SYSROOT);
            if (found == null && listed) {
                found = onlyFit(wanted.byName(source));
            }
        }
        if (found == null && MappingFit.isInjectedJitCode(recorded)) {
            found = onlyFit(search.sources.besideRecording(recorded.name()));
        }
        if (found == null || !found.hasCode()) {
            FoundElf here = onThisMachine();
            found = here != null && (found == null || here.isSameBuild(found)) ? here : found;
        }
        return found != null ? found : renamedCopy();
    }

    private @Nullable FoundElf onlyFit(List<Candidate> candidates) {
        List<FoundElf> builds = new ArrayList<>();
        int bestScore = 0;
        for (Candidate candidate : candidates) {
            FoundElf found = search.open(candidate);
            int score = found == null || !fits(found) ? -1 : score(found, candidate);
            if (score > bestScore) {
                builds.clear();
                bestScore = score;
            }
            if (found != null && score == bestScore && !isAmong(found, builds)) {
                builds.add(found);
            }
        }
        if (builds.size() == 1) {
            return builds.get(0);
        }
        for (FoundElf build : builds) {
            search.reject(
                    build.label(), builds.size() + " different builds fit, and no recorded build id says which ran");
        }
        return null;
    }

    private static boolean isAmong(FoundElf found, List<FoundElf> builds) {
        for (FoundElf build : builds) {
            if (found.isSameBuild(build)) {
                return true;
            }
        }
        return false;
    }

    /** Code before a debug file, the process's word size before the other, then the path that agrees the furthest. */
    private int score(FoundElf found, Candidate candidate) {
        return (found.hasCode() ? 1 << 20 : 0)
                + (found.elf().wordSize() == recorded.wordSize() ? 1 << 16 : 0)
                + TargetPaths.commonTail(candidate.targetPath(), recorded.path());
    }

    private boolean fits(FoundElf found) {
        BuildId disproved = search.isIdDisproved() ? recorded.buildId() : null;
        if (disproved != null && found.hasId(disproved) && !isNamedByUser(found)) {
            return false;
        }
        if ((recorded.deleted() || (disproved != null && search.isReplaced())) && mayBeSuccessor(found)) {
            search.reject(
                    found.label(), "the file that ran had been deleted or replaced, so this may be a later build");
            return false;
        }
        String objection = MappingFit.objection(found, recorded, search.target);
        if (objection != null) {
            search.reject(found.label(), objection);
            return false;
        }
        if (!found.isOfThisMachine() && mayBeRival(found)) {
            search.doubt(found.label(), "it fits another of the files that had this path as well");
            return false;
        }
        return true;
    }

    private static boolean isNamedByUser(FoundElf found) {
        Candidate candidate = found.candidate();
        return candidate != null && candidate.source().kind() == Source.Kind.FILE;
    }

    /** A file that the user named is believed, unless it is known to be the one that replaced this binary. */
    private boolean mayBeRival(FoundElf found) {
        if (search.rivals.isEmpty()) {
            return false;
        }
        LocalEvidence evidence = LocalEvidence.of(search);
        boolean rivalsBuild = evidence != null && evidence.isRivalsBuild(found);
        if (isNamedByUser(found)) {
            return recorded.deleted() && rivalsBuild;
        }
        for (RecordedBinary rival : search.rivals) {
            BuildId id = rival.buildId();
            // Where this machine shows which build the rival is, any other build is not the rival.
            boolean known = evidence != null && evidence.knowsRival();
            boolean possible =
                    id != null ? found.hasId(id) : known ? rivalsBuild : (recorded.deleted() || !rival.deleted());
            if (possible && MappingFit.objection(found, rival, search.target) == null) {
                return true;
            }
        }
        return false;
    }

    /** A sysroot has what took the path; any source may have the later build that the recording itself lists. */
    private boolean mayBeSuccessor(FoundElf found) {
        for (RecordedBinary other : search.everyBinary()) {
            if (other.buildId() != null && other.path().equals(recorded.path()) && found.hasId(other.buildId())) {
                return true;
            }
        }
        Candidate candidate = found.candidate();
        return candidate != null && candidate.source().kind() == Source.Kind.SYSROOT;
    }

    private @Nullable FoundElf onThisMachine() {
        ThisMachine machine = search.sources.thisMachine();
        if (machine == null || recorded.kind().inKernel()) {
            return null;
        }
        LocalEvidence evidence = LocalEvidence.of(search);
        if (recorded.kind() == RecordedBinary.Kind.VDSO) {
            FoundElf running = evidence != null ? RunningVdso.find(search) : null;
            return running != null && fits(running) ? running : null;
        }
        List<Candidate> unchanged = new ArrayList<>();
        for (Candidate candidate : wanted.byPath(machine.root())) {
            if (evidence == null) {
                search.reject(
                        candidate.label(),
                        "it is this machine's, and nothing shows that the recording was made here under this kernel");
            } else if (evidence.isUnchanged(candidate)) {
                unchanged.add(candidate);
            }
        }
        return onlyFit(unchanged);
    }

    /** A file that the user named stands for a binary of another name if that is the only one that it can be. */
    private @Nullable FoundElf renamedCopy() {
        List<Candidate> copies = new ArrayList<>();
        for (Source source : search.sources.all()) {
            if (recorded.kind() == RecordedBinary.Kind.USER && source instanceof GivenFile given) {
                FoundElf found = search.openQuietly(given.candidate());
                if (found != null && isCopy(found, given)) {
                    copies.add(given.candidate());
                }
            }
        }
        return onlyFit(copies);
    }

    private boolean isCopy(FoundElf found, GivenFile given) {
        if (!couldBe(found, recorded)) {
            return false;
        }
        for (RecordedBinary other : search.everyBinary()) {
            boolean rival = other.buildId() != null
                    ? found.hasId(other.buildId())
                    : !given.named(other.name()).isEmpty() || couldBe(found, other);
            if (rival
                    && other.kind() == RecordedBinary.Kind.USER
                    && !other.path().equals(recorded.path())) {
                search.reject(found.label(), "it has another name, and may as well be " + other.name());
                return false;
            }
        }
        return !search.everyBinary().isEmpty();
    }

    private boolean couldBe(FoundElf found, RecordedBinary binary) {
        try {
            String libraryName = new DynamicSegment(found.elf()).libraryName();
            boolean program =
                    found.elf().type() == ElfFile.EXECUTABLE || found.elf().section(".interp") != null;
            boolean rightSort = binary.isMemfd()
                    ? true
                    : libraryName != null
                            ? binary.name().startsWith(libraryName)
                            : program != binary.name().contains(".so");
            return rightSort && binary.length() > 0 && MappingFit.objection(found, binary, search.target) == null;
        } catch (MalformedException e) {
            return false;
        }
    }
}
