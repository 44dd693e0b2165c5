package offbox.analysis.intervals;

import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.analysis.rows.RowFilter;
import offbox.profile.Profile;
import offbox.profile.SyscallTable;

/** Some of a profile's system calls, as rows of its {@link SyscallTable}. */
public final class Intervals {
    private final Profile profile;
    private final int[] rows;
    private final int size;

    Intervals(Profile profile, int[] rows, int size) {
        this.profile = profile;
        this.rows = rows;
        this.size = size;
    }

    /** Those that pass a query's filters, whatever its cost, in order of start. */
    public static Intervals select(Analyzer analyzer, Query query) {
        Profile profile = analyzer.profile();
        RowFilter filter = analyzer.filter(query);
        int[] rows = new int
                [profile.syscalls().firstRowAtOrAfter(query.filter().time().end(profile))];
        return new Intervals(profile, rows, filter.selectSyscalls(rows));
    }

    public Profile profile() {
        return profile;
    }

    public SyscallTable table() {
        return profile.syscalls();
    }

    public int size() {
        return size;
    }

    public int row(int index) {
        return rows[index];
    }

    /** Where a row stands among these, or -1. */
    public int indexOf(int row) {
        for (int index = 0; index < size; index++) {
            if (rows[index] == row) {
                return index;
            }
        }
        return -1;
    }
}
