package offbox.analysis.findings;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.rows.RowClasses;
import offbox.analysis.rows.SelectedRows;
import offbox.tasks.Cancellation;
import offbox.tasks.Sized;
import offbox.text.Units;

/** Says, for groups of waits, what most of their time went to in the end. */
public final class UsualCauses implements Sized {
    private final PathEnds ends;
    private final RowClasses pairs;

    /** For each pair of a group and an end that occurs. */
    private final IntArrayList groupOfPair = new IntArrayList();

    private final IntArrayList endOfPair = new IntArrayList();
    private final List<Object> groups = new ArrayList<>();

    private UsualCauses(PathEnds ends, SelectedRows all, IntFunction<?> groupOfWait) {
        this.ends = ends;
        Object2IntOpenHashMap<Object> numbers = new Object2IntOpenHashMap<>();
        int[] groupNumbers = new int[all.intervals().size()];
        for (int wait = 0; wait < groupNumbers.length; wait++) {
            Cancellation.checkAt(wait);
            Object group = groupOfWait.apply(wait);
            numbers.putIfAbsent(group, groups.size());
            groupNumbers[wait] = numbers.getInt(group);
            if (groupNumbers[wait] == groups.size()) {
                groups.add(group);
            }
        }
        Long2IntOpenHashMap known = new Long2IntOpenHashMap();
        known.defaultReturnValue(RowClasses.NONE);
        pairs = new RowClasses(
                UsualCauses.class,
                all,
                row -> all.isSample(row)
                        ? RowClasses.NONE
                        : pair(known, groupNumbers[all.sourceRow(row)], ends.numberOf(all.stack(row))));
    }

    private int pair(Long2IntOpenHashMap known, int group, int end) {
        int pair = known.putIfAbsent((long) group << Integer.SIZE | end, groupOfPair.size());
        if (pair != RowClasses.NONE) {
            return pair;
        }
        groupOfPair.add(group);
        endOfPair.add(end);
        return groupOfPair.size() - 1;
    }

    /**
     * For each group: "archiver was sleeping in throttle_upload (97.0 %)". Empty if the profile has no critical path.
     *
     * @param grouping names the way of grouping, which is remembered under it
     * @param groupOfWait gives the group of a row of the profile's waits
     */
    public static Map<Object, String> of(Analyzer analyzer, Query query, Object grouping, IntFunction<?> groupOfWait) {
        Query path = query.withCost(CostKind.CRITICAL_PATH).withEvent(null);
        if (analyzer.measures().refusal(path) != null) {
            return Map.of();
        }
        Analysis analysis = analyzer.analyze(path);
        Analyzer along = analysis.analyzer();
        MyCode myCode = Objects.requireNonNullElse(query.shape().myCode(), MyCode.UNCORRECTED);
        return along.remember(
                        UsualCauses.class,
                        List.of(grouping, myCode),
                        () -> new UsualCauses(
                                PathEnds.of(along, myCode), along.unfiltered(analysis.measure()), groupOfWait))
                .among(analysis.rows());
    }

    private Map<Object, String> among(SelectedRows rows) {
        long[] times = pairs.weightsOf(rows);
        long[] totals = new long[groups.size()];
        long[] most = new long[totals.length];
        int[] usualEnds = new int[totals.length];
        for (int pair = 0; pair < times.length; pair++) {
            int group = groupOfPair.getInt(pair);
            totals[group] += times[pair];
            if (times[pair] > most[group]) {
                most[group] = times[pair];
                usualEnds[group] = endOfPair.getInt(pair);
            }
        }
        Map<Object, String> causes = new HashMap<>();
        for (int group = 0; group < totals.length; group++) {
            if (most[group] > 0) {
                causes.put(
                        groups.get(group),
                        ends.get(usualEnds[group]).words() + " (" + Units.percent(most[group], totals[group]) + ")");
            }
        }
        return causes;
    }

    @Override
    public long bytes() {
        return pairs.bytes() + 8L * groupOfPair.size() + ends.bytes();
    }
}
