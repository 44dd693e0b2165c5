package offbox.analysis.findings;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.text.Units;

/** The file or socket on which system calls take the time, where no other thread of the recording is the cause. */
final class SlowTargets implements Finder {
    private static final double LEAST_SHARE = 0.05;
    /** Without context switches, such a call may as well be waiting for work. */
    private static final Pattern MAY_BE_IDLE = Pattern.compile("read|recv|accept|poll|select");

    /** Whether a wait's time counts here, as that of the call around it. */
    static boolean tellsOf(IntervalTable waits, int row) {
        return waits.label(LabelKeys.TARGET).has(row)
                && !waits.label(LabelKeys.WAKER).has(row)
                && !waits.label(LabelKeys.IDLE).has(row);
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        Sums<String> times = timesByTarget(inquiry);
        return times.atLeast(0).stream()
                .limit(1)
                .filter(target -> inquiry.shareOfTime(times.of(target)) >= LEAST_SHARE)
                .map(target -> describe(inquiry, target, times.of(target)))
                .toList();
    }

    private static Sums<String> timesByTarget(Inquiry inquiry) {
        IntervalTable calls = inquiry.profile.syscalls();
        LabelColumn targets = calls.label(LabelKeys.TARGET);
        BitSet mayBeIdle = new BitSet();
        for (int name = 0; !inquiry.hasWaits() && name < calls.names().size(); name++) {
            mayBeIdle.set(name, MAY_BE_IDLE.matcher(calls.names().get(name)).find());
        }
        Sums<String> times = new Sums<>();
        for (int row = 0; row < calls.size(); row++) {
            String target = targets.text(row);
            if (target != null
                    && calls.extent(row).counts()
                    && (target.startsWith("/") || !mayBeIdle.get(calls.nameId(row)))) {
                times.add(target, calls.length(row));
            }
        }
        IntervalTable waits = inquiry.profile.waits();
        for (int row = 0; row < waits.size(); row++) {
            String target = waits.label(LabelKeys.TARGET).text(row);
            if (target != null && !tellsOf(waits, row)) {
                times.add(target, -waits.length(row));
            }
        }
        return times;
    }

    private static Finding describe(Inquiry inquiry, String target, long time) {
        Query query = Query.DEFAULT.withLabel(LabelKeys.TARGET, Set.of("^" + MyCode.literally(target) + "$"));
        SelectedIntervals calls = inquiry.analyzer.intervals(query, IntervalKind.SYSCALL);
        Sums<String> names = new Sums<>();
        Sums<Integer> callers = new Sums<>();
        long all = 0;
        for (int index = 0; index < calls.size(); index++) {
            long length = calls.table().length(calls.row(index));
            all += length;
            names.add(calls.table().name(calls.row(index)), length);
            callers.add(inquiry.own.function(calls.table().stack(calls.row(index))), length);
        }
        int caller = callers.mostOf(all).orElse(FunctionTable.NONE);
        String message = "System calls on " + target + " take " + Units.duration(time)
                + names.mostOf(all)
                        .map(name -> ", mostly " + name)
                        .orElse(caller == FunctionTable.NONE ? "" : ", mostly")
                + inquiry.in(caller) + ".";
        return new Finding(
                "target",
                inquiry.shareOfTime(time),
                message,
                Exhibit.of(Exhibit.View.SYSCALLS, query).selecting(inquiry.ref(caller)));
    }
}
