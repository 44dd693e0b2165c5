package offbox.analysis.findings;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedRows;
import offbox.tasks.Cancellation;
import offbox.text.Units;

/** Says, for groups of waits, what most of their time went to in the end. */
public final class UsualCauses {
    private UsualCauses() {}

    /**
     * For each group: "archiver was sleeping in throttle_upload (97.0 %)". Empty if the profile has no critical path.
     *
     * @param groupOfWait gives the group of a row of the profile's waits
     */
    public static <K> Map<K, String> of(Analyzer analyzer, Query query, IntFunction<K> groupOfWait) {
        Query path = query.withCost(CostKind.CRITICAL_PATH).withEvent(null);
        if (analyzer.measures().refusal(path) != null) {
            return Map.of();
        }
        PathEnds ends = PathEnds.of(
                analyzer.withCriticalPath(),
                Objects.requireNonNullElse(query.shape().myCode(), MyCode.UNCORRECTED));
        SelectedRows rows = analyzer.rows(path);
        Map<K, Int2LongOpenHashMap> timeByEnd = new HashMap<>();
        Int2LongOpenHashMap[] timesOfWait =
                new Int2LongOpenHashMap[analyzer.profile().waits().size()];
        for (int row = 0; row < rows.size(); row++) {
            Cancellation.checkAt(row);
            if (!rows.isSample(row)) {
                int wait = rows.sourceRow(row);
                if (timesOfWait[wait] == null) {
                    timesOfWait[wait] =
                            timeByEnd.computeIfAbsent(groupOfWait.apply(wait), group -> new Int2LongOpenHashMap());
                }
                timesOfWait[wait].addTo(ends.numberOf(rows.stack(row)), rows.weight(row));
            }
        }
        Map<K, String> causes = new HashMap<>();
        timeByEnd.forEach((group, times) -> {
            Int2LongMap.Entry most = Collections.max(
                    times.int2LongEntrySet(), Comparator.comparingLong(Int2LongMap.Entry::getLongValue));
            if (most.getLongValue() > 0) {
                causes.put(
                        group,
                        ends.get(most.getIntKey()).words() + " ("
                                + Units.percent(
                                        most.getLongValue(),
                                        times.values().longStream().sum()) + ")");
            }
        });
        return causes;
    }
}
