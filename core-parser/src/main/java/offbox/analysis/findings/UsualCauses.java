package offbox.analysis.findings;

import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedRows;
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
        Inquiry inquiry = new Inquiry(
                analyzer.withCriticalPath(),
                Objects.requireNonNullElse(query.shape().myCode(), MyCode.UNCORRECTED));
        SelectedRows rows = inquiry.analyzer.rows(path);
        Map<K, Int2LongLinkedOpenHashMap> timeByStack = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            if (!rows.isSample(row)) {
                timeByStack
                        .computeIfAbsent(
                                groupOfWait.apply(rows.sourceRow(row)), group -> new Int2LongLinkedOpenHashMap())
                        .addTo(rows.stack(row), rows.weight(row));
            }
        }
        Map<K, String> causes = new HashMap<>();
        timeByStack.forEach((group, times) -> {
            Sums<PathEnd> ends = PathEnd.sums(inquiry, times);
            ends.atLeast(0).stream()
                    .findFirst()
                    .ifPresent(end -> causes.put(
                            group,
                            end.words() + " ("
                                    + Units.percent(
                                            ends.of(end),
                                            times.values().longStream().sum()) + ")"));
        });
        return causes;
    }
}
