package offbox.cli;

import java.nio.file.Path;
import java.util.List;
import offbox.analysis.Query;
import offbox.load.LoadOptions;
import offbox.load.LoadOptions.Detail;
import offbox.profile.Profile;

/** The parameter FILE with its {@link SymbolFlags}, for a command that reads one recording. */
final class Recording {
    static final String DESCRIPTION =
            "A perf.data in any form, an archive that holds one, a saved .offbox profile, folded stacks, or - for standard input.";

    final SymbolFlags symbols;
    private final Option file;

    Recording(Options options) {
        file = options.file("FILE", DESCRIPTION);
        symbols = new SymbolFlags(options);
    }

    /** The least that trees and tables of functions need for a query. */
    static Detail detailFor(Query query) {
        return query.shape().inlined() ? Detail.INLINED_FUNCTIONS : Detail.FUNCTIONS;
    }

    Path path() {
        return file.requiredPath();
    }

    /** The last part of the path, for titles. */
    String name() {
        if (path().equals(SymbolFlags.STANDARD_INPUT)) {
            return "standard input";
        }
        Path name = path().getFileName();
        return name == null ? path().toString() : name.toString();
    }

    LoadOptions loadOptions(Terminal terminal, Detail detail) {
        return symbols.loadOptions(terminal, detail);
    }

    /** Shows progress, and reports the diagnostics. */
    Profile load(Terminal terminal, Detail detail) {
        return terminal.load(path(), loadOptions(terminal, detail));
    }

    /** The files that an output must not replace. */
    List<Path> inputs() {
        return symbols.inputs(path());
    }
}
