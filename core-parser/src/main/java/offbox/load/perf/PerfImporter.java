package offbox.load.perf;

import java.io.IOException;
import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.perfdata.PerfData;
import offbox.profile.Profile;
import offbox.symbols.SymbolResolver;

/** Reads a perf.data. */
public final class PerfImporter implements Importer {
    private final long patienceNanos;

    /** A listener gets its first partial profile once {@code patienceNanos} have passed. */
    public PerfImporter(long patienceNanos) {
        this.patienceNanos = patienceNanos;
    }

    @Override
    public boolean recognizes(Bytes content) {
        return PerfData.startsWithMagic(content);
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) throws IOException {
        try (SymbolResolver resolver =
                SymbolResolver.start(options.symbols(), input.symbolsBeside(), input.cache(), workers.progress())) {
            PerfData data = new PerfData(content);
            data.addThreadFiles(input.file());
            return new PerfPasses(data, resolver, options, workers, patienceNanos).load();
        } catch (MalformedException e) {
            throw new InputException(
                    input.name() + " is a perf recording whose header is damaged or cut off (" + e.getMessage()
                            + "); copy or record it again.",
                    e);
        }
    }
}
