package offbox.cli.flags;

import java.nio.file.Path;
import java.util.List;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Query;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.terminal.Terminal;
import offbox.load.input.LoadOptions;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.Profile;

/** The parameter FILE with its {@link SymbolFlags}, for a command that reads one recording. */
public final class RecordingArgument {
    public static final String DESCRIPTION =
            "A perf.data in any form, an archive that holds one, a saved .offbox profile, perf script text, pprof, speedscope, folded stacks, or - for standard input.";

    public final SymbolFlags symbols;
    private final Option file;

    public RecordingArgument(Options options) {
        file = options.file("FILE", DESCRIPTION);
        symbols = new SymbolFlags(options);
    }

    /** The least that trees and tables of functions need for a query. */
    public static Detail detailFor(Query query) {
        if (query.shape().myCode() != null) {
            return Detail.SOURCE_LINES;
        }
        return query.shape().inlined() ? Detail.INLINED_FUNCTIONS : Detail.FUNCTIONS;
    }

    public Path path() {
        return file.requiredPath();
    }

    /** The last part of the path, for titles. */
    public String name() {
        if (path().equals(SymbolFlags.STANDARD_INPUT)) {
            return "standard input";
        }
        Path name = path().getFileName();
        return name == null ? path().toString() : name.toString();
    }

    public LoadOptions loadOptions(Terminal terminal, Detail detail) {
        return symbols.loadOptions(terminal, detail);
    }

    /** Shows progress, and reports the diagnostics. */
    public Profile load(Terminal terminal, Detail detail) {
        return terminal.load(path(), loadOptions(terminal, detail));
    }

    /** For output that shows no label, unless the query asks for one. */
    public Profile loadWithoutLabels(Terminal terminal, Detail detail, Query query) {
        boolean asked = !query.filter().labels().isEmpty();
        for (Dimension dimension : query.shape().split().dimensions()) {
            asked |= dimension.label() != null;
        }
        return terminal.load(path(), loadOptions(terminal, detail).withTargets(asked));
    }

    /** The files that an output must not replace. */
    public List<Path> inputs() {
        return symbols.inputs(path());
    }
}
