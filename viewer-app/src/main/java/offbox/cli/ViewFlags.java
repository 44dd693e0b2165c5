package offbox.cli;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.tree.FunctionSearch;
import offbox.cli.flags.QueryFlags;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.options.UsageException;
import offbox.diagnostics.InputException;
import offbox.viewer.shell.FirstView;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;

/** The options that say how a recording looks in the window. A named view is a list of them. */
public final class ViewFlags {
    private final Option view;
    private final Option search;
    private final Option regex;
    private final Option select;
    private final Option withIdle;

    ViewFlags(Options options) {
        view = options.choice(
                "--view", viewNames(), "The pane to open; diff is the differential flame graph of two recordings.");
        search = options.text("--search", "TEXT", "Search for functions with this in their names.");
        regex = options.flag("--regex", "The search is a regular expression.");
        select = options.text("--select", "FUNCTION", "Select this function: NAME or NAME@BINARY.");
        withIdle = options.flag("--with-idle", "Keep the waits of idle threads, which the window sets aside at first.");
    }

    /** Reads a named view. It may come from anybody's file, so no option that names a file or a server is known here. */
    public static FirstView read(List<String> arguments) {
        Options options = new Options();
        ViewFlags flags = new ViewFlags(options);
        QueryFlags query = new QueryFlags(options);
        try {
            new Syntax(Commands.WINDOW, options).parse(arguments);
            return flags.firstView(query.query());
        } catch (UsageException unknown) {
            throw new InputException(
                    "This view cannot be opened; it may be from a newer Offbox. " + unknown.getMessage(), unknown);
        }
    }

    FirstView firstView(Query query) {
        return new FirstView(
                withIdle.isSet() || query.filter().setsIdleAside() ? query : RecordingState.withIdleAside(query),
                view.text(),
                new FunctionSearch(search.text(""), regex.isSet()),
                select.isSet() ? FunctionRef.parse(select.text("")) : null);
    }

    private static List<String> viewNames() {
        List<String> names = new ArrayList<>();
        for (PaneId pane : PaneId.values()) {
            names.add(pane.optionName());
        }
        names.add("diff");
        return names;
    }
}
