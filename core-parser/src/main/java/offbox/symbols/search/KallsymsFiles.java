package offbox.symbols.search;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.sources.Candidate;
import offbox.sources.GivenFile;
import offbox.sources.Source;
import offbox.sources.Sources;
import offbox.sources.ThisMachine;
import offbox.sources.UsedFile;
import offbox.symbols.listing.Kallsyms;
import offbox.symbols.listing.ListingKind;
import offbox.symbols.listing.TextFile;
import org.jspecify.annotations.Nullable;

/** The kallsyms files that may be the recorded kernel's. The kernel and its modules share them; each is read once. */
public final class KallsymsFiles {
    private static final String PROC = "/proc/kallsyms";

    /**
     * A list of the kernel's symbols.
     *
     * @param verified whether it is filed under the recorded build id, or is that of a running kernel with that id
     * @param given whether the user named this very file
     */
    public record Copy(Candidate candidate, Kallsyms symbols, boolean verified, boolean given) {}

    private final Map<Path, Kallsyms> read = new HashMap<>();
    private volatile boolean sawHidden;

    /** Whether a copy was turned down because all its addresses are 0. */
    public boolean sawHidden() {
        return sawHidden;
    }

    /** Reads the running kernel's list that is likely to be asked for. The kernel takes a while to write out its own. */
    public void readAhead(Sources sources, ThisMachine machine) {
        BuildId running = machine.kernelId();
        List<Candidate> lists = new ArrayList<>();
        for (Source source : sources.all()) {
            if (running != null && source.kind() == Source.Kind.THIS_MACHINE) {
                lists.addAll(source.filedUnder(running));
            }
        }
        lists.addAll(machine.kallsyms());
        try {
            for (Candidate list : lists) {
                if (list.path().endsWith("/kallsyms")) {
                    read(list.file());
                    return;
                }
            }
        } catch (IOException e) {
            // Whoever needs it meets the same trouble, and reports it.
        }
    }

    /** The first copy, in the order of the sources, that is this kernel's and passes a test; it is noted as used. */
    @Nullable
    public Copy first(BinaryLookup search, @Nullable BuildId kernelId, Predicate<Copy> serves) {
        Offer offer = new Offer(search, kernelId, serves);
        Path named = search.options.kallsyms();
        Copy copy = named == null ? null : offer.of(List.of(new GivenFile(named).candidate()), false, true);
        if (copy == null) {
            copy = offer.of(search.sources.besideRecording("kcore_dir/kallsyms"), false, true);
        }
        for (Source source : search.sources.all()) {
            if (copy == null && kernelId != null) {
                copy = offer.of(source.filedUnder(kernelId), false, false);
            }
            if (copy == null && source.kind() != Source.Kind.THIS_MACHINE) {
                copy = offer.of(unfiled(search, source, kernelId), false, source.kind() == Source.Kind.FILE);
            }
        }
        ThisMachine machine = search.sources.thisMachine();
        if (copy == null && machine != null) {
            BuildId running = kernelId == null ? null : machine.kernelId();
            boolean sameId = kernelId != null && running != null && running.matches(kernelId);
            if (sameId || (running == null && search.recordingMachine() != null)) {
                copy = offer.of(machine.kallsyms(), sameId, false);
            }
        }
        return copy;
    }

    private static List<Candidate> unfiled(BinaryLookup search, Source source, @Nullable BuildId kernelId) {
        String systemMap = "System.map-" + search.target.kernelRelease();
        List<Candidate> found = new ArrayList<>(source.at(PROC));
        List<Candidate> archived = source.at("/[kernel.kallsyms]");
        if (kernelId != null || archived.size() == 1) {
            found.addAll(archived);
        } else {
            for (Candidate candidate : archived) {
                search.reject(
                        candidate.label(), "it is one of several kernels, and no recorded build id says which ran");
            }
        }
        found.addAll(source.at("/boot/" + systemMap));
        found.addAll(source.kind() == Source.Kind.SYSROOT ? source.at("/kallsyms") : source.named("kallsyms"));
        if (source.kind() != Source.Kind.SYSROOT) {
            found.addAll(source.named(systemMap));
            found.addAll(source.named("System.map"));
        }
        if (source instanceof GivenFile file && ListingKind.of(file.candidate().file()) == ListingKind.KALLSYMS) {
            found.add(file.candidate());
        }
        return found;
    }

    private synchronized Kallsyms read(Path file) throws IOException {
        Kallsyms symbols = read.get(file);
        if (symbols == null) {
            symbols = new Kallsyms(TextFile.read(file));
            read.put(file, symbols);
        }
        return symbols;
    }

    private final class Offer {
        private final BinaryLookup search;
        private final @Nullable BuildId kernelId;
        private final Predicate<Copy> serves;

        Offer(BinaryLookup search, @Nullable BuildId kernelId, Predicate<Copy> serves) {
            this.search = search;
            this.kernelId = kernelId;
            this.serves = serves;
        }

        @Nullable
        Copy of(List<Candidate> candidates, boolean proven, boolean given) {
            for (Candidate candidate : candidates) {
                boolean binary = isBinary(candidate);
                if (binary && given && candidate.file().equals(search.options.kallsyms())) {
                    search.reject(candidate.label(), "it is an ELF file, not a list of symbols");
                }
                Copy copy = binary ? null : open(candidate, proven, given);
                if (copy != null && serves.test(copy)) {
                    Path file = candidate.file().startsWith("/proc") ? null : candidate.file();
                    search.use(new UsedFile(
                            "[kernel.kallsyms]",
                            UsedFile.Role.KALLSYMS,
                            PROC,
                            copy.verified() ? kernelId : null,
                            file,
                            copy.symbols().content()));
                    return copy;
                }
            }
            return null;
        }

        /** A vmlinux is filed under the same build id. A pipe can be opened only once. */
        private boolean isBinary(Candidate candidate) {
            return !candidate.path().endsWith("/kallsyms")
                    && Files.isRegularFile(candidate.file())
                    && search.openQuietly(candidate) != null;
        }

        private @Nullable Copy open(Candidate candidate, boolean proven, boolean given) {
            BuildId filed = candidate.filedUnder();
            if (filed != null && kernelId != null && !filed.matches(kernelId)) {
                if (search.recorded.kind() == RecordedBinary.Kind.KERNEL) {
                    search.rejectBuild(candidate.label(), filed, kernelId, false);
                }
                return null;
            }
            try {
                Kallsyms symbols = read(candidate.file());
                if (symbols.isEmpty()) {
                    search.reject(candidate.label(), "it has no lines of address, type and name");
                } else if (symbols.isHidden()) {
                    sawHidden = true;
                    search.reject(
                            candidate.label(), "all its addresses are 0: it was read without the right to see them");
                } else {
                    return new Copy(candidate, symbols, proven || (filed != null && kernelId != null), given);
                }
            } catch (IOException e) {
                search.rejectUnreadable(candidate, e);
            }
            return null;
        }
    }
}
