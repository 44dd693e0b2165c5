package offbox.analysis.table;

import java.util.List;
import offbox.analysis.tree.FunctionTable;
import org.jspecify.annotations.Nullable;

/**
 * A row of a flat table. Only the fields of the table's dimensions say anything; the others are -1, null or 0.
 *
 * @param function an id of {@link FunctionTable}
 * @param binary an index into the profile's binaries; also set with a function
 * @param thread an index into the profile's threads: one that has this row's name, pid or tid
 *
 * @param labels its value of each dimension that is a label; "" for none
 * @param total the cost of the stacks that pass through here, each counted once however often it does
 * @param selfCount how many samples or intervals make up {@code self}
 */
public record CostRow(
        int function,
        int binary,
        @Nullable String file,
        int line,
        int thread,
        int cpu,
        List<String> labels,
        long self,
        long total,
        int selfCount,
        int totalCount) {
    /** The same row, for a cost that has nothing in it. */
    public CostRow withoutCost() {
        return new CostRow(function, binary, file, line, thread, cpu, labels, 0, 0, 0, 0);
    }
}
