package offbox.export;

import java.util.Objects;
import offbox.analysis.Analysis;
import offbox.analysis.query.MyCode;
import offbox.profile.Notebook;

/**
 * What goes into an exported file besides the answer to a query.
 *
 * @param title the recording's name
 * @param myCode whose code the findings speak of
 */
public record Handover(String title, Notebook notebook, MyCode myCode) {
    /** With the notes that the profile brought along. */
    public static Handover of(String title, Analysis analysis) {
        return new Handover(
                title,
                analysis.profile().notebook(),
                Objects.requireNonNullElse(analysis.query().shape().myCode(), MyCode.UNCORRECTED));
    }
}
