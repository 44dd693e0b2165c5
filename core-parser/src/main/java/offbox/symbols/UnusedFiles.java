package offbox.symbols;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.diagnostics.Diagnostic;
import offbox.sources.Candidate;
import offbox.sources.GivenFile;
import offbox.sources.Source;
import offbox.sources.Sources;
import offbox.symbols.listing.ListingKind;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.FoundElf;
import org.jspecify.annotations.Nullable;

/** Points out a file that the user named and that fits nothing; it would otherwise be passed over in silence. */
final class UnusedFiles {
    private UnusedFiles() {}

    static List<Diagnostic> among(Sources sources, List<Impact> impacts) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (Source source : sources.all()) {
            if (source instanceof GivenFile file && !impacts.isEmpty() && !wasConsidered(file, impacts)) {
                String reason = objection(file.candidate(), impacts.get(0).binary().search);
                if (reason != null) {
                    diagnostics.add(Diagnostic.warning(
                            Diagnostic.Topic.SYMBOLS,
                            file.name() + " is not used: " + reason + ".",
                            "Add a file of the very build that was recorded. 'readelf -n FILE' shows a build id."));
                }
            }
        }
        return diagnostics;
    }

    /** If it was turned down for a binary, that binary's diagnostic says so. */
    private static boolean wasConsidered(GivenFile file, List<Impact> impacts) {
        for (Impact impact : impacts) {
            if (impact.binary().search.hasConsidered(file.candidate())) {
                return true;
            }
        }
        return false;
    }

    /** Null for a file that may have been needed, had other stacks or more detail been asked for. */
    private static @Nullable String objection(Candidate file, BinaryLookup search) {
        FoundElf found = search.openQuietly(file);
        if (found == null) {
            return ListingKind.of(file.file()) == ListingKind.OTHER
                    ? "it is no binary, debug file, archive, kallsyms or JIT map"
                    : null;
        }
        BuildId id = found.elf().buildId();
        if (id == null || found.elf().segments().isEmpty()) {
            return null;
        }
        for (RecordedBinary binary : search.everyBinary()) {
            boolean namesake = !file.source().named(binary.name()).isEmpty();
            if (binary.buildId() == null ? namesake : found.hasId(binary.buildId())) {
                return null;
            }
        }
        return "its build id " + Phrases.shortId(id) + " is not that of any binary in the recording";
    }
}
