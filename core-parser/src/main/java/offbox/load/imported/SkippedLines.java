package offbox.load.imported;

import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Wording;
import org.jspecify.annotations.Nullable;

/** The lines of a text file that meant nothing to its reader. */
public final class SkippedLines {
    private static final int QUOTED_CHARACTERS = 40;

    private long count;
    private String first = "";

    public void add(long number, String line) {
        if (count++ == 0) {
            String text = line.strip();
            first = "line " + number + ": \""
                    + (text.length() <= QUOTED_CHARACTERS
                            ? text
                            : "…" + text.substring(text.length() - QUOTED_CHARACTERS))
                    + "\"";
        }
    }

    /** A note on these lines, given what they are not. */
    public void addNoteTo(List<Diagnostic> notes, String expected, @Nullable String remedy) {
        if (count > 0) {
            notes.add(Diagnostic.warning(
                    Diagnostic.Topic.RECORDING,
                    "Skipped " + Wording.count(count, "line") + " without " + expected
                            + (count == 1 ? ", " : ", first ") + first + ".",
                    remedy));
        }
    }
}
