package offbox.analysis.causes;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.profile.causes.OwnCode;
import offbox.profile.causes.Wakings;
import org.jspecify.annotations.Nullable;

/**
 * The waits for one lock. Times are in nanoseconds.
 *
 * @param label its value of {@link LabelKeys#LOCK}, for filtering
 * @param name the variable that holds it, if there is one
 * @param longest the row of the longest wait
 * @param waiters the costliest first
 * @param holders those who let go of it, with the waiting that went on while they had it; for a lock that nobody holds, those who signalled
 */
public record LockSummary(
        String label,
        @Nullable String name,
        long address,
        int pid,
        LockKind kind,
        int waits,
        long total,
        long max,
        int longest,
        List<Party> waiters,
        List<Party> holders) {
    /**
     * A function that waited for a lock, or held it.
     *
     * @param symbol the innermost function outside the C library and the language's lock code; "" if there is no stack
     * @param stack the one with the most time
     */
    public record Party(String symbol, int stack, long total) {}

    private record Key(int pid, long address) {}
    /** The locks of the waits that pass a query: those that threads contend for first, and among them the costliest. */
    public static List<LockSummary> of(Analyzer analyzer, Query query) {
        Profile profile = analyzer.profile();
        SelectedIntervals waits = analyzer.intervals(query, IntervalKind.WAIT);
        IntervalTable table = waits.table();
        LabelColumn addresses = table.label(LabelKeys.LOCK_ADDRESS);
        Map<Key, IntArrayList> byLock = new LinkedHashMap<>();
        for (int index = 0; index < waits.size(); index++) {
            int row = waits.row(index);
            if (addresses.has(row)) {
                Key key = new Key(profile.threads().get(table.thread(row)).pid(), addresses.number(row));
                byLock.computeIfAbsent(key, any -> new IntArrayList()).add(row);
            }
        }
        List<LockSummary> locks = new ArrayList<>();
        byLock.forEach((key, rows) -> locks.add(sumUp(
                profile, analyzer.causes().wakings(), key, rows, query.filter().time())));
        locks.sort(Comparator.comparing((LockSummary lock) -> !lock.kind.isContention())
                .thenComparingLong(lock -> -lock.total));
        return locks;
    }

    private static LockSummary sumUp(Profile profile, Wakings wakings, Key key, IntArrayList rows, TimeRange time) {
        IntervalTable table = profile.waits();
        LabelColumn wakers = table.label(LabelKeys.WAKER);
        LabelColumn wakerStacks = table.label(LabelKeys.WAKER_STACK);
        Int2LongOpenHashMap waiting = new Int2LongOpenHashMap();
        Int2LongOpenHashMap holding = new Int2LongOpenHashMap();
        int longest = rows.getInt(0);
        long total = 0;
        for (int row : rows) {
            long from = Math.max(table.start(row), time.start(profile));
            long to = Math.min(table.end(row), time.end(profile));
            total += to - from;
            waiting.addTo(table.stack(row), to - from);
            longest = table.length(row) > table.length(longest) ? row : longest;
            for (long next; from < Math.min(to, wakings.time(row)); from = next) {
                int woken = wakings.awaitedAt(row, from);
                next = Math.min(to, wakings.time(woken));
                if (wakers.has(woken)) {
                    holding.addTo(wakerStacks.code(woken), next - from);
                }
            }
        }
        String label = String.valueOf(table.label(LabelKeys.LOCK).text(longest));
        return new LockSummary(
                label,
                label.startsWith("0x") ? null : label,
                key.address(),
                key.pid(),
                LockKind.of(table.label(LabelKeys.LOCK_KIND).text(longest)),
                rows.size(),
                total,
                table.length(longest),
                longest,
                parties(profile, waiting),
                parties(profile, holding));
    }

    private static List<Party> parties(Profile profile, Int2LongOpenHashMap timeByStack) {
        int[] stacks = timeByStack.keySet().toIntArray();
        IntArrays.quickSort(
                stacks,
                (a, b) -> timeByStack.get(a) == timeByStack.get(b)
                        ? Integer.compare(a, b)
                        : Long.compare(timeByStack.get(b), timeByStack.get(a)));
        Map<String, Party> bySymbol = new LinkedHashMap<>();
        for (int stack : stacks) {
            int user = OwnCode.partUsingLock(profile, stack);
            Party party = new Party(
                    user == StackTable.NONE
                            ? ""
                            : profile.stacks().function(user).name(),
                    stack,
                    timeByStack.get(stack));
            bySymbol.merge(
                    party.symbol(),
                    party,
                    (first, next) -> new Party(first.symbol(), first.stack(), first.total() + next.total()));
        }
        return bySymbol.values().stream()
                .sorted(Comparator.comparingLong(party -> -party.total()))
                .toList();
    }
}
