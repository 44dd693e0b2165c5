package offbox.symbols;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import offbox.binaries.Provenance;
import offbox.binaries.RecordedBinary;
import offbox.binaries.Target;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.perfdata.simpleperf.EmbeddedSymbols;
import offbox.sources.Cache;
import offbox.sources.Sources;
import offbox.sources.SymbolOptions;
import offbox.sources.ThisMachine;
import offbox.symbols.listing.Kallsyms;
import offbox.symbols.listing.TextFile;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.KallsymsFiles;
import offbox.symbols.search.Recorded;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** Finds the files for the binaries of one recording. Safe to share between threads. */
public final class SymbolResolver implements AutoCloseable {
    private final SymbolOptions options;
    private final Sources sources;
    private final KallsymsFiles kallsyms = new KallsymsFiles();
    private final Map<RecordedBinary, Lazy<ResolvedBinary>> resolved = new ConcurrentHashMap<>();
    private final Map<RecordedBinary, BinaryLookup> lookups = new ConcurrentHashMap<>();
    private volatile Recorded recording = Recorded.NOTHING;
    private volatile EmbeddedSymbols embedded = new EmbeddedSymbols();
    private final Lazy<Optional<Kallsyms.Table>> embeddedKallsyms = new Lazy<>(this::readEmbeddedKallsyms);

    private SymbolResolver(SymbolOptions options, Sources sources) {
        this.options = options;
        this.sources = sources;
    }

    /**
     * Returns at once; archives are unpacked in the background.
     *
     * @param recording the file or folder that the user opened. Archives beside it serve, as does itself if it is one.
     * @throws InputException if a path of the options does not exist or may not be read
     */
    public static SymbolResolver start(SymbolOptions options, @Nullable Path recording, Progress progress) {
        return start(options, recording, Cache.standard(), progress);
    }

    public static SymbolResolver start(
            SymbolOptions options, @Nullable Path recording, Cache cache, Progress progress) {
        return new SymbolResolver(options, Sources.open(options, recording, cache, progress));
    }

    /**
     * Tells every binary that the recording maps, before any is resolved; none is searched for. Modules need the
     * kernel's build id from it, and a renamed file without an id is accepted only if it fits no other binary.
     * Told again, as after a preview, it forgets the answers that rested on what it was told before.
     */
    public void expect(List<RecordedBinary> binaries, Target target, Provenance provenance) {
        recording = new Recorded(binaries, provenance);
        for (BinaryLookup lookup : List.copyOf(lookups.values())) {
            if (!lookup.holdsFor(recording, target)) {
                resolved.remove(lookup.recorded);
                lookups.remove(lookup.recorded);
            }
        }
    }

    /** Tells the symbols that the recording holds itself, before any binary is resolved. */
    public void embed(EmbeddedSymbols symbols) {
        embedded = symbols;
    }

    /** If this machine made the recording, reads its kernel's symbols, which a later search would wait for. */
    public void readKernelAhead(@Nullable String hostname, @Nullable String kernelRelease) {
        ThisMachine machine = sources.thisMachine();
        if (machine != null && machine.made(hostname, kernelRelease)) {
            kallsyms.readAhead(sources, machine);
        }
    }

    private Optional<Kallsyms.Table> readEmbeddedKallsyms() {
        Bytes text = embedded.kallsyms();
        Kallsyms all = text == null ? null : new Kallsyms(TextFile.of(text.copy(0, text.size())));
        return all == null || all.isHidden() ? Optional.empty() : Optional.of(all.everything());
    }

    /** Searches on the first call for a binary, which may wait for an archive or a download. */
    public ResolvedBinary resolve(RecordedBinary recorded, Target target) {
        return resolved.computeIfAbsent(
                        recorded,
                        key -> new Lazy<>(() -> EmbeddedBinary.around(
                                search(recorded, target),
                                embedded,
                                () -> embeddedKallsyms.get().orElse(null))))
                .get();
    }

    /** What is wrong with the sources and with the binaries that stacks pass through. Call it after naming. */
    public List<Diagnostic> diagnostics(List<Impact> used) {
        return new SymbolDiagnostics(sources, options, used).all();
    }

    /** Stops the background work. Binaries that were resolved stay usable. */
    @Override
    public void close() {
        sources.close();
    }

    private ResolvedBinary search(RecordedBinary recorded, Target target) {
        BinaryLookup search = new BinaryLookup(recorded, target, options, sources, recording);
        lookups.put(recorded, search);
        return switch (recorded.kind()) {
            case USER, VDSO -> new ProgramBinary(search);
            case KERNEL -> new KernelBinary(search, kallsyms);
            case MODULE -> new ModuleBinary(search, kallsyms, kernelId(search));
            case JIT -> new JitBinary(search);
            case BPF, OPAQUE -> new BpfBinary(search);
        };
    }

    private static @Nullable BuildId kernelId(BinaryLookup search) {
        for (RecordedBinary binary : search.everyBinary()) {
            if (binary.kind() == RecordedBinary.Kind.KERNEL) {
                return binary.buildId();
            }
        }
        return null;
    }
}
