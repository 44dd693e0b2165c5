package offbox.cli;

import java.io.IOException;
import offbox.cli.options.Options;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;

/**
 * One command. Its fields declare its options, which have their values by the time that {@link #run} is called. Making
 * one must be cheap and must not touch JavaFX, as help and completion make them all.
 */
abstract class Command {
    static final int OK = 0;
    static final int UNUSABLE_INPUT = 1;
    static final int WRONG_USAGE = 2;
    static final int REGRESSION = 3;

    final Options options = new Options();
    final String summary;
    /** Command lines for the help, each without the leading "offbox". */
    final String[] examples;

    Command(String summary, String... examples) {
        this.summary = summary;
        this.examples = examples;
    }

    /**
     * Does the work and returns the exit status. It reads all its options first, so that a typing error costs no load.
     * Trouble is thrown, as {@link UsageException} or {@link offbox.diagnostics.InputException}.
     */
    abstract int run(Terminal terminal) throws IOException;
}
