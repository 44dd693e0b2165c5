package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.LabelFilter;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.causes.TaskRows;

/** The stretches of time that threads spend inside the spans that a filter chooses. Nested spans make one stretch. */
final class SpanCover {
    static final int NONE = TaskRows.NONE;
    private final IntervalTable spans;
    private final TaskRows outermost;

    SpanCover(Profile profile, Filter filter) {
        spans = profile.spans();
        List<LabelFilter> byName = filter.labels().stream()
                .filter(label -> label.key().equals(LabelKeys.SPAN_NAME))
                .toList();
        LabelTests names = new LabelTests(byName, spans.labels(), List.of(LabelKeys.SPAN_NAME));
        DurationRange durations = filter.duration(IntervalKind.SPAN);
        Int2LongOpenHashMap coveredUntil = new Int2LongOpenHashMap();
        coveredUntil.defaultReturnValue(Long.MIN_VALUE);
        BitSet kept = new BitSet();
        for (int row = 0; row < spans.size(); row++) {
            int task = profile.threads().get(spans.thread(row)).task();
            if (names.bit(row) != 0
                    && durations.contains(spans.length(row))
                    && spans.length(row) > 0
                    && spans.start(row) >= coveredUntil.get(task)) {
                coveredUntil.put(task, spans.end(row));
                kept.set(row);
            }
        }
        outermost = new TaskRows(
                profile.threads(), spans.size(), row -> kept.get(row) ? spans.thread(row) : NONE, spans::start);
    }
    /** The row of the outermost chosen span that a thread is in at some time, or {@link #NONE}. */
    int spanAt(int thread, long time) {
        int span = outermost.latest(thread, time);
        return span != NONE && time < spans.end(span) ? span : NONE;
    }

    boolean isOutermost(int span) {
        return spanAt(spans.thread(span), spans.start(span)) == span;
    }
}
