package offbox.symbols.search;

import java.util.ArrayList;
import java.util.List;
import offbox.bytes.BuildId;
import offbox.diagnostics.MalformedException;
import offbox.elf.DebugLink;
import offbox.sources.Candidate;
import offbox.sources.GivenFile;
import offbox.sources.Source;
import offbox.sources.TargetPaths;
import offbox.sources.UsedFile;
import org.jspecify.annotations.Nullable;

/** Finds a stripped binary's debug file or unstripped twin. It must have the binary's build id or debug link's CRC. */
public final class DebugSearch {
    private static final String DEBUG_ROOT = "/usr/lib/debug";

    private final BinaryLookup search;
    private final FoundElf binary;
    private final String path;
    private final @Nullable BuildId id;
    private final @Nullable DebugLink link;

    /** The best so far: one with DWARF ends the search, one with only a symbol table is kept meanwhile. */
    private @Nullable FoundElf best;

    public DebugSearch(BinaryLookup search, FoundElf binary) {
        this.search = search;
        this.binary = binary;
        this.path = search.recorded.path();
        this.id = binary.elf().buildId();
        this.link = link(search, binary);
    }

    @Nullable
    public FoundElf find() {
        if (id != null || link != null) {
            lookEverywhere();
        }
        if (best != null) {
            String name = link == null ? TargetPaths.name(path) + ".debug" : TargetPaths.name(link.name());
            search.use(UsedFile.Role.DEBUG, DEBUG_ROOT + TargetPaths.sibling(path, name), best);
        }
        return best;
    }

    private void lookEverywhere() {
        Candidate origin = binary.candidate();
        if (origin != null && link != null) {
            Source source = origin.source();
            if (offer(source.beside(origin, link.name())) || offer(source.beside(origin, ".debug/" + link.name()))) {
                return;
            }
        }
        for (Source source : search.sources.all()) {
            if (lookIn(source)) {
                return;
            }
        }
        if (id != null) {
            offer(search.sources.debuginfod().debugInfo(id, search.recorded.name()));
        }
    }

    private boolean lookIn(Source source) {
        if (id != null && offer(source.filedUnder(id))) {
            return true;
        }
        for (String place : places()) {
            if (offer(BinaryLookup.at(source, place))) {
                return true;
            }
        }
        if (link != null && source.kind() != Source.Kind.SYSROOT && offer(source.named(link.name()))) {
            return true;
        }
        // Without an id, only the checksum can tell that a file with any other name is the one.
        return id != null
                ? offer(source.search(id))
                : source instanceof GivenFile given && offerQuietly(given.candidate());
    }

    private List<String> places() {
        List<String> places = new ArrayList<>();
        if (!path.startsWith("/")) {
            return places;
        }
        for (String spelling : TargetPaths.spellings(path)) {
            String folder = TargetPaths.parent(spelling);
            if (link != null) {
                places.add(folder + "/" + link.name());
                places.add(folder + "/.debug/" + link.name());
                places.add(DEBUG_ROOT + folder + "/" + link.name());
            }
            places.add(DEBUG_ROOT + spelling + ".debug");
            places.add(DEBUG_ROOT + spelling);
        }
        places.add(TargetPaths.sibling(path, ".debug/" + TargetPaths.name(path)));
        places.add(path + ".debug");
        places.add(path);
        return places;
    }

    private boolean offer(List<Candidate> candidates) {
        for (Candidate candidate : candidates) {
            FoundElf found = binary.isAt(candidate.file()) ? null : search.open(candidate);
            if (found == null) {
                continue;
            }
            if (belongs(found) && take(found)) {
                return true;
            }
            // A stripped file of another build was never a candidate for names.
            if (!belongs(found) && (found.hasDwarf() || !found.hasCode())) {
                search.reject(
                        found.label(),
                        id != null
                                ? "it is the debug file of another build"
                                : "its checksum is not the one in the binary's debug link");
            }
        }
        return false;
    }

    private boolean offerQuietly(Candidate candidate) {
        FoundElf found = search.openQuietly(candidate);
        return found != null && belongs(found) && take(found);
    }

    private boolean belongs(FoundElf found) {
        if (id != null && found.elf().buildId() != null) {
            return found.hasId(id);
        }
        return link != null && link.matches(found.elf().bytes());
    }

    private boolean take(FoundElf found) {
        String problem = found.damage();
        if (problem != null) {
            search.reject(found.label(), "it is damaged: " + problem);
            search.damaged(found.label(), problem);
            return false;
        }
        boolean addsNames = found.elf().hasSection(".symtab") && !binary.elf().hasSection(".symtab");
        if (found.hasDwarf() || (best == null && (addsNames || found.elf().hasSection(".debug_frame")))) {
            best = found;
        }
        return found.hasDwarf();
    }

    private static @Nullable DebugLink link(BinaryLookup search, FoundElf binary) {
        try {
            return DebugLink.of(binary.elf());
        } catch (MalformedException e) {
            search.damaged(binary.label(), e);
            return null;
        }
    }
}
