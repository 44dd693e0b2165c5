package offbox.symbols.search;

import java.util.List;
import offbox.bytes.BuildId;
import offbox.sources.Candidate;
import offbox.sources.Source;
import org.jspecify.annotations.Nullable;

/** Finds the file with a recorded build id. No other file counts, wherever it lies and whatever it is called. */
public final class SearchById {
    private final BinaryLookup search;
    private final BuildId id;
    private final CandidatePaths wanted;

    /** Has the id, but is damaged or only a debug file: it serves if nothing better turns up. */
    private @Nullable FoundElf lesser;

    private @Nullable FoundElf whole;

    public SearchById(BinaryLookup search, BuildId id) {
        this.search = search;
        this.id = id;
        this.wanted = CandidatePaths.of(search.recorded, search.target);
    }

    /** @param thorough whether it is worth listing a sysroot and asking a server */
    @Nullable
    FoundElf find(boolean thorough) {
        for (Source source : search.sources.all()) {
            if (offer(source.filedUnder(id))
                    || offer(wanted.byPath(source))
                    || (source.kind() != Source.Kind.SYSROOT && offer(wanted.byName(source)))
                    || offer(source.search(id))) {
                return whole;
            }
        }
        if (MappingFit.isInjectedJitCode(search.recorded)
                && offer(search.sources.besideRecording(search.recorded.name()))) {
            return whole;
        }
        return thorough ? lastResorts() : lesser;
    }

    /** Notes why, if it is another build. */
    public boolean accepts(FoundElf found) {
        if (!found.hasId(id)) {
            search.rejectBuild(found.label(), found.elf().buildId(), id, found.isOfThisMachine());
        }
        return found.hasId(id);
    }

    private @Nullable FoundElf lastResorts() {
        for (Source source : search.sources.all()) {
            if (source.kind() == Source.Kind.SYSROOT && offer(wanted.byName(source))) {
                return whole;
            }
        }
        FoundElf running = RunningVdso.find(search);
        if (running != null && running.hasId(id)) {
            return running;
        }
        String name = search.recorded.name();
        // A kernel's "executable" is its compressed boot image, which has no symbols.
        if (!search.recorded.kind().inKernel()
                && offer(search.sources.debuginfod().executable(id, name))) {
            return whole;
        }
        return lesser == null && offer(search.sources.debuginfod().debugInfo(id, name)) ? whole : lesser;
    }

    private boolean offer(List<Candidate> candidates) {
        for (Candidate candidate : candidates) {
            FoundElf found = search.open(candidate);
            if (found == null || !accepts(found)) {
                continue;
            }
            if (found.hasCode() && found.damage() == null) {
                whole = found;
                return true;
            }
            if (lesser == null || (found.hasCode() && !lesser.hasCode())) {
                lesser = found;
            }
        }
        return false;
    }
}
