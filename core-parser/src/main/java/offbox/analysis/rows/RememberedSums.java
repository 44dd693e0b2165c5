package offbox.analysis.rows;

import java.util.HashMap;
import java.util.Map;
import offbox.tasks.Lazy;

/** The sums of some rows: for each topic, the last that was asked for. Threads that ask at once share the work. */
final class RememberedSums {
    private record Summed(Summation how, Lazy<long[]> sums) {}

    private final SelectedRows rows;
    private final Map<Object, Summed> byTopic = new HashMap<>();

    RememberedSums(SelectedRows rows) {
        this.rows = rows;
    }

    long[] get(Summation how) {
        return summed(how).sums().get();
    }

    private synchronized Summed summed(Summation how) {
        Summed known = byTopic.get(how.topic());
        if (known == null || !known.how().equals(how)) {
            known = new Summed(how, new Lazy<>(() -> sumAnew(how)));
            byTopic.put(how.topic(), known);
        }
        return known;
    }

    private long[] sumAnew(Summation how) {
        SelectedRows.Rest rest = rows.rest();
        if (rest == null) {
            long[] sums = new long[how.length()];
            how.add(rows, 1, sums);
            return sums;
        }
        long[] sums = rest.whole().sum(how).clone();
        how.add(rest.less(), -1, sums);
        how.add(rest.clipped(), 1, sums);
        return sums;
    }

    synchronized long bytes() {
        long bytes = 0;
        for (Summed each : byTopic.values()) {
            bytes += 8L * each.how().length();
        }
        return bytes;
    }
}
