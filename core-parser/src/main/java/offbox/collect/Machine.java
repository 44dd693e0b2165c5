package offbox.collect;

import java.io.IOException;
import java.util.List;

/** Where perf runs. An {@link IOException} means that the machine is out of reach. */
interface Machine {
    /** A program's exit status, and the last of what it printed. */
    record Outcome(int status, String output) {}

    /** For messages: "this machine", "board". */
    String name();

    /** Runs a script in the machine's sh, showing nothing. */
    Outcome run(String script) throws IOException;

    /** Runs perf until it ends or {@code control} stops it, showing its output. */
    Outcome record(List<String> command, RecordControl control) throws IOException;
}
