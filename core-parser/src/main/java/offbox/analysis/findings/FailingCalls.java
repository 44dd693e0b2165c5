package offbox.analysis.findings;

import offbox.analysis.query.Query;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.text.Units;

/** A flood of system calls that fail. */
final class FailingCalls extends CallFlood {
    /** A futex that times out or finds its value changed does what it is there for. */
    @Override
    boolean belongs(IntervalTable calls, int row) {
        return calls.failed(row) && !calls.name(row).startsWith("futex");
    }

    @Override
    Finding describe(Inquiry inquiry, String name, Calls calls, String from, Query query) {
        String error =
                calls.errors.mostOf(calls.count).map(most -> " with " + most).orElse("");
        String message = Units.count(calls.count) + " calls of " + name + from + (from.isEmpty() ? "" : ",") + " fail"
                + error + ", and take " + Units.duration(calls.nanos) + ".";
        return new Finding(
                "failing-calls",
                inquiry.shareOfTime(calls.nanos),
                message,
                Exhibit.of(Exhibit.View.STACKS, query.withFilter(query.filter().requiring(LabelKeys.ERRNO, true))));
    }
}
