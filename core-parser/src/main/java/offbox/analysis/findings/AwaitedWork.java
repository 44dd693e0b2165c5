package offbox.analysis.findings;

import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;
import offbox.text.Units;

/** Functions that wait for something other than a lock, and what the threads that they wait for are doing. */
final class AwaitedWork implements Finder {
    private static final int MOST = 3;

    /** The waits in one place. */
    private static final class Waiter {
        final Int2LongLinkedOpenHashMap timeByStack = new Int2LongLinkedOpenHashMap();
        long time;
        int longest = -1;
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        Query path = inquiry.withoutIdle(CostKind.CRITICAL_PATH);
        Query query = inquiry.can(path) ? path : inquiry.withoutIdle(CostKind.OFF_CPU);
        if (!inquiry.can(query)) {
            return List.of();
        }
        Map<CodePlace, Waiter> waiters = waitersOf(inquiry, inquiry.analyzer.rows(query));
        Sums<CodePlace> times = new Sums<>();
        waiters.forEach((place, waiter) -> times.add(place, waiter.time));
        return times.atLeast(0).stream()
                .filter(place -> inquiry.shareOfTime(times.of(place)) >= ContendedLocks.LEAST_SHARE)
                .limit(MOST)
                .map(place -> describe(inquiry, query, place, Objects.requireNonNull(waiters.get(place))))
                .toList();
    }

    private static Map<CodePlace, Waiter> waitersOf(Inquiry inquiry, SelectedRows rows) {
        IntervalTable waits = inquiry.profile.waits();
        BitSet told = new BitSet();
        for (int wait = 0; wait < waits.size(); wait++) {
            told.set(wait, !isToldElsewhere(waits, wait) && inquiry.own.of(waits.stack(wait)) != StackTable.NONE);
        }
        Map<CodePlace, Waiter> waiters = new LinkedHashMap<>();
        Int2ObjectMap<Waiter> waiterOfStack = new Int2ObjectOpenHashMap<>();
        for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
            int[] stacks = batch.stacks();
            long[] weights = batch.weights();
            for (int at = 0; !batch.ofSamples() && at < batch.size(); at++) {
                int wait = batch.tableRow(at);
                if (told.get(wait)) {
                    Waiter waiter = waiterOfStack.computeIfAbsent(
                            waits.stack(wait),
                            (int stack) -> waiters.computeIfAbsent(inquiry.place(stack), any -> new Waiter()));
                    waiter.timeByStack.addTo(stacks[at], weights[at]);
                    waiter.time += weights[at];
                    waiter.longest = waiter.longest < 0 || waits.length(wait) > waits.length(waiter.longest)
                            ? wait
                            : waiter.longest;
                }
            }
        }
        return waiters;
    }

    private static boolean isToldElsewhere(IntervalTable waits, int row) {
        LabelColumn kinds = waits.label(LabelKeys.LOCK_KIND);
        return WaitReason.of(waits, row) == WaitReason.PREEMPTED
                || (kinds.has(row) && LockKind.of(kinds.text(row)).isContention())
                || SlowTargets.tellsOf(waits, row);
    }

    private static Finding describe(Inquiry inquiry, Query query, CodePlace place, Waiter waiter) {
        long time = waiter.time;
        int function = place.function();
        String target = inquiry.profile.waits().label(LabelKeys.TARGET).text(waiter.longest);
        Sums<PathEnd> ends = inquiry.ends().sums(waiter.timeByStack);
        PathEnd end = ends.atLeast(0).get(0);
        String message = place.name() + " waited " + Units.duration(time) + (target == null ? "" : " on " + target);
        Sums<String> threads = new Sums<>();
        ends.atLeast(0).forEach(each -> threads.add(each.thread(), ends.of(each)));
        String awaited = threads.mostOf(time).orElse("");
        if (!awaited.isEmpty() && ends.mostOf(time).isEmpty()) {
            message += ". For " + Units.percent(threads.of(awaited), time) + " of that, it was waiting for " + awaited;
        } else if (!end.thread().isEmpty()) {
            message += ". For " + Units.percent(ends.of(end), time) + " of that, " + end.words();
        } else if (end.state().equals(WaitReason.BLOCKED.marker().name())) {
            message += ", blocked on I/O";
        } else if (end.state().equals(WaitReason.SLEEPING.marker().name())) {
            message += ", asleep";
        }
        Query focused =
                query.withFilter(query.filter().withFocus("^" + MyCode.literally(inquiry.name(function)) + "$"));
        return new Finding(
                "wait",
                inquiry.shareOfTime(time),
                message + ".",
                Exhibit.of(Exhibit.View.STACKS, focused)
                        .selecting(inquiry.ref(function))
                        .withWait(waiter.longest));
    }
}
