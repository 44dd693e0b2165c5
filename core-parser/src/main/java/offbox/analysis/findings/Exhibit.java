package offbox.analysis.findings;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import org.jspecify.annotations.Nullable;

/**
 * What shows the evidence for a finding, on the command line and in the window.
 *
 * @param function the one to select, if any
 * @param waitRow a wait that is typical of it, or {@link #NO_WAIT}
 */
public record Exhibit(View view, Query query, @Nullable FunctionRef function, int waitRow) {
    public static final int NO_WAIT = -1;

    public enum View {
        FUNCTIONS("report"),
        LINES("report --sort srcline,symbol"),
        STACKS("report --tree"),
        LOCKS("locks"),

        SPANS("spans"),
        SYSCALLS("syscalls --summary"),
        RECORDING("info");

        private final String command;

        View(String command) {
            this.command = command;
        }
    }

    static Exhibit of(View view, Query query) {
        return new Exhibit(view, query, null, NO_WAIT);
    }

    Exhibit selecting(@Nullable FunctionRef chosen) {
        return new Exhibit(view, query, chosen, waitRow);
    }

    Exhibit withWait(int row) {
        return new Exhibit(view, query, function, row);
    }

    /** The offbox command line, less the file. */
    public List<String> arguments() {
        List<String> arguments = new ArrayList<>(List.of(view.command.split(" ", -1)));
        arguments.addAll(query.flags());
        return arguments;
    }
}
