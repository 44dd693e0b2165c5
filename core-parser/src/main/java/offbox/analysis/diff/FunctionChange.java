package offbox.analysis.diff;

import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.tree.FunctionTable;
import offbox.binaries.Binary;
import offbox.profile.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row of the comparison's table.
 *
 * @param id an id of the function table of the comparison's trees
 * @param own of its own cost, which includes what was inlined into it. For system calls and waits it is not judged
 * @param total of its own cost and that of all it calls
 * @param showsTotal whether a list for people shows the total, and not the own cost
 * @param impact the part of all change that is laid at this function's door, signed; 0 for a function that merely
 *     calls, or is called by, the one that accounts for a change
 * @param cause the id of the function that it is listed under, or {@link FunctionTable#NONE}
 */
public record FunctionChange(
        int id,
        Function function,
        @Nullable Binary binary,
        Change own,
        Change total,
        boolean showsTotal,
        double impact,
        int cause) {
    public String name() {
        return function.name();
    }

    public String binaryName() {
        return binary == null ? "" : binary.name();
    }

    /** The one of its two changes that a list for people shows. */
    public Change change() {
        return showsTotal ? total : own;
    }

    /** Which that is: "own" or "total". */
    public String kind() {
        return showsTotal ? "total" : "own";
    }

    public Verdict verdict() {
        return change().verdict();
    }

    /** Whether this is where a real change happened. */
    public boolean accountsForChange() {
        return impact != 0;
    }

    /** Whether it is a callee that is listed under the function that accounts for its change. */
    public boolean followsCause() {
        return cause != FunctionTable.NONE;
    }
}
