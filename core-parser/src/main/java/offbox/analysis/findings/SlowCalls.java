package offbox.analysis.findings;

import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import offbox.analysis.query.Query;
import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.text.Units;

/**
 * The system calls of one own function that take the time, in a recording that has no context switches to tell more.
 */
final class SlowCalls implements Finder {
    private static final double LEAST_SHARE = 0.05;

    /** These are there to wait. */
    private static final Pattern WAITING = Pattern.compile("sleep|futex|poll|select|wait|accept|pause|suspend|exit");

    private record Site(int name, int caller) {}

    @Override
    public List<Finding> find(Inquiry inquiry) {
        IntervalTable calls = inquiry.profile.syscalls();
        if (inquiry.hasWaits()) {
            return List.of();
        }
        BitSet waiting = new BitSet();
        for (int name = 0; name < calls.names().size(); name++) {
            waiting.set(name, WAITING.matcher(calls.names().get(name)).find());
        }
        Sums<Site> times = new Sums<>();
        LabelColumn targets = calls.label(LabelKeys.TARGET);
        Long2LongLinkedOpenHashMap byNameAndStack = new Long2LongLinkedOpenHashMap();
        for (int row = 0; row < calls.size(); row++) {
            if (counts(calls, targets, row) && !waiting.get(calls.nameId(row))) {
                byNameAndStack.addTo((long) calls.stack(row) << Integer.SIZE | calls.nameId(row), calls.length(row));
            }
        }
        for (Long2LongMap.Entry sum : byNameAndStack.long2LongEntrySet()) {
            int stack = (int) (sum.getLongKey() >> Integer.SIZE);
            times.add(new Site((int) sum.getLongKey(), inquiry.own.function(stack)), sum.getLongValue());
        }
        return times.atLeast(0).stream()
                .limit(1)
                .filter(site -> inquiry.shareOfTime(times.of(site)) >= LEAST_SHARE)
                .map(site -> describe(inquiry, site, times.of(site)))
                .toList();
    }

    /** {@link SlowTargets} tells of the calls on a file. */
    private static boolean counts(IntervalTable calls, LabelColumn targets, int row) {
        String target = targets.text(row);
        return calls.extent(row) == Extent.WHOLE && (target == null || !target.startsWith("/"));
    }

    private static Finding describe(Inquiry inquiry, Site site, long time) {
        IntervalTable calls = inquiry.profile.syscalls();
        LabelColumn targets = calls.label(LabelKeys.TARGET);
        long[] durations = IntStream.range(0, calls.size())
                .filter(row -> calls.nameId(row) == site.name()
                        && counts(calls, targets, row)
                        && inquiry.own.function(calls.stack(row)) == site.caller())
                .mapToLong(calls::length)
                .sorted()
                .toArray();
        String name = calls.names().get(site.name());
        String message = Units.count(durations.length, "call") + " of " + name + inquiry.in(site.caller()) + " took "
                + Units.duration(time) + ".";
        if (durations.length > 2) {
            message += " The slowest took " + Units.duration(durations[durations.length - 1]) + ", and a typical one "
                    + Units.duration(durations[durations.length / 2]) + ".";
        }
        Query query = Query.DEFAULT.withLabel(LabelKeys.SYSCALL_NAME, Set.of(name));
        return new Finding(
                "slow-calls",
                inquiry.shareOfTime(time),
                message,
                Exhibit.of(Exhibit.View.SYSCALLS, query).selecting(inquiry.ref(site.caller())));
    }
}
