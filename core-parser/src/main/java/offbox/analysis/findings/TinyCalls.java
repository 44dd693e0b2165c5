package offbox.analysis.findings;

import java.util.Set;
import offbox.analysis.query.Query;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.text.Units;

/** A flood of reads or writes that each move a few bytes. */
final class TinyCalls extends CallFlood {
    private static final int TINY_BYTES = 128;
    private static final Set<String> TRANSFERS = Set.of(
            "read", "pread64", "readv", "recvfrom", "recvmsg", "write", "pwrite64", "writev", "sendto", "sendmsg");
    /** A call that takes longer waited for its peer, and a buffer would not help it. */
    private static final long PROMPT_NANOS = 200_000;

    @Override
    boolean belongs(IntervalTable calls, int row) {
        long bytes = calls.label(LabelKeys.RESULT).number(row);
        return bytes > 0
                && bytes <= TINY_BYTES
                && calls.length(row) < PROMPT_NANOS
                && TRANSFERS.contains(calls.name(row));
    }

    @Override
    Finding describe(Inquiry inquiry, String name, Calls calls, String from, Query query) {
        String message = Units.count(calls.count) + " calls of " + name + from + (from.isEmpty() ? "" : ",")
                + " move only " + Units.count(Math.round((double) calls.results / (double) calls.count), "byte")
                + " each, and take " + Units.duration(calls.nanos) + ".";
        return new Finding(
                "tiny-calls", inquiry.shareOfTime(calls.nanos), message, Exhibit.of(Exhibit.View.STACKS, query));
    }
}
