package offbox.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.load.folded.FoldedStacks;
import offbox.load.input.ForeignFile;
import offbox.load.input.Input;
import offbox.load.input.LoadListener;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.load.perf.RecordingLoader;
import offbox.perfdata.PerfData;
import offbox.profile.Profile;
import offbox.sources.Cache;
import offbox.store.ProfileFile;
import offbox.symbols.SymbolResolver;

/** Opens whatever Offbox can read. Content decides, not the name. */
public final class ProfileLoader {
    private static final long PATIENCE_NANOS = 600_000_000;

    private ProfileLoader() {}

    /**
     * Loads a profile, on all cores.
     *
     * @param file "-" is standard input
     * @param progress a {@link LoadListener} also gets the header and partial profiles
     * @throws InputException if the input cannot be used
     * @throws java.util.concurrent.CancellationException if {@code progress} calls the load off
     */
    public static Profile load(Path file, LoadOptions options, Progress progress) {
        return load(file, options, new Workers(Runtime.getRuntime().availableProcessors(), progress), PATIENCE_NANOS);
    }

    static Profile load(Path file, LoadOptions options, Workers workers, long patienceNanos) {
        Cache cache = Cache.standard();
        try (Input input = new Input(file, cache, workers.progress())) {
            Bytes bytes = input.open();
            if (!PerfData.startsWithMagic(bytes)) {
                return withDamageOf(input, loadResolved(input, bytes, options));
            }
            try (SymbolResolver resolver =
                    SymbolResolver.start(options.symbols(), input.symbolsBeside(), cache, workers.progress())) {
                PerfData data = new PerfData(bytes);
                data.addThreadFiles(input.file());
                return withDamageOf(input, new RecordingLoader(data, resolver, options, workers, patienceNanos).load());
            } catch (MalformedException e) {
                throw new InputException(
                        input.name() + " is a perf recording whose header is damaged or cut off (" + e.getMessage()
                                + "); copy or record it again.",
                        e);
            }
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private static Profile loadResolved(Input input, Bytes bytes, LoadOptions options) {
        if (ProfileFile.isSaved(bytes)) {
            return SavedProfile.read(input, options);
        }
        if (FoldedStacks.looksLike(bytes)) {
            return FoldedStacks.read(input.file());
        }
        throw ForeignFile.refusal(input.name(), bytes);
    }

    private static Profile withDamageOf(Input input, Profile profile) {
        Diagnostic damage = input.damage();
        if (damage == null) {
            return profile;
        }
        List<Diagnostic> diagnostics = new ArrayList<>(profile.diagnostics());
        diagnostics.add(0, damage);
        return profile.toBuilder().diagnostics(diagnostics).build();
    }
}
