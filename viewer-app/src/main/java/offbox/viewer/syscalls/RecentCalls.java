package offbox.viewer.syscalls;

import java.util.LinkedHashMap;
import java.util.Map;
import offbox.analysis.Analyzer;
import offbox.analysis.Query;
import offbox.analysis.syscalls.Calls;

/** The calls of the last few queries. Both charts and the table ask at once, and mostly for the same. */
final class RecentCalls {
    private static final int KEPT = 3;

    private final Analyzer analyzer;
    private final Map<Query, Calls> leastRecentFirst = new LinkedHashMap<>(2 * KEPT, 1, true);

    RecentCalls(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    synchronized Calls of(Query query) {
        Calls calls = leastRecentFirst.computeIfAbsent(query, asked -> Calls.select(analyzer, asked));
        if (leastRecentFirst.size() > KEPT) {
            leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
        }
        return calls;
    }
}
