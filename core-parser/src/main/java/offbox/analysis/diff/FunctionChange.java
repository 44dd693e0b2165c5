package offbox.analysis.diff;

import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Verdict;
import offbox.binaries.Binary;
import offbox.profile.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row of the comparison's table. Costs are as measured; "self" includes what was inlined into the function.
 *
 * @param id an id of the function table of the comparison's trees
 * @param change of the own cost if it is sampled; of the total for system calls and waits
 * @param impact the part of all change that is laid at this function's door, signed; 0 for a function that merely
 *     calls, or is called by, the one that accounts for a change
 */
public record FunctionChange(
        int id,
        Function function,
        @Nullable Binary binary,
        long selfBefore,
        long selfAfter,
        long totalBefore,
        long totalAfter,
        Change change,
        double impact) {

    public String name() {
        return function.name();
    }

    public String binaryName() {
        return binary == null ? "" : binary.name();
    }

    public Verdict verdict() {
        return change.verdict();
    }

    /** Whether this is where a real change happened. */
    public boolean accountsForChange() {
        return verdict().changed() && impact != 0;
    }
}
