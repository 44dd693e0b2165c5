package offbox.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.folded.FoldedStacks;
import offbox.load.input.ForeignFile;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadListener;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.load.perf.PerfImporter;
import offbox.load.pprof.PprofImporter;
import offbox.load.script.PerfScriptImporter;
import offbox.load.speedscope.SpeedscopeImporter;
import offbox.profile.CoreTypes;
import offbox.profile.Profile;
import offbox.sources.Cache;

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
        try (Input input = new Input(file, Cache.standard(), workers.progress())) {
            try {
                return read(input, new PerfImporter(patienceNanos), options, workers);
            } finally {
                input.requireUncut();
            }
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private static Profile read(Input input, Importer usual, LoadOptions options, Workers workers) throws IOException {
        Bytes content = input.open();
        for (Importer importer : usual.recognizes(content) ? List.of(usual) : otherImporters()) {
            if (importer.recognizes(content)) {
                return withDamageOf(input, CoreTypes.label(importer.read(input, content, options, workers)));
            }
        }
        throw ForeignFile.refusal(input.name(), content);
    }

    /** Their classes and patterns take a few milliseconds to load, which a perf.data is spared. */
    private static List<Importer> otherImporters() {
        return List.of(
                new SavedProfileImporter(),
                new PprofImporter(),
                new SpeedscopeImporter(),
                // Before the readers of loose text, which might make something of a file that is not for them.
                new ForeignFile(),
                new PerfScriptImporter(),
                new FoldedStacks());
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
