package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import offbox.analysis.query.Measure;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/**
 * Weighs the samples inside chosen spans so that they add up to the time that was not spent waiting. Most short spans
 * hold no sample, so the time of all of a thread's spans is shared out among all its samples in them.
 */
final class RunningInSpans {
    private final RowFilter filter;
    private final Profile profile;
    private final SpanCover cover;
    private final long[] runningBySpan;
    private final Int2LongOpenHashMap weightOfSample = new Int2LongOpenHashMap();

    private RunningInSpans(RowFilter filter, SpanCover cover) {
        this.filter = filter;
        this.cover = cover;
        profile = filter.profile;
        runningBySpan = new long[profile.spans().size()];
    }
    /** By the row of a sample. For a thread that has no sample of the clock, those at its spans' entries stand in. */
    static Int2LongOpenHashMap weights(RowFilter filter, SpanCover cover, Measure clock) {
        RunningInSpans running = new RunningInSpans(filter, cover);
        running.subtractWaits();
        running.shareOut(running.samplesByTask(clock));
        return running.weightOfSample;
    }
    /** The sample of the probe that began a span, or -1. */
    static int entryOf(Profile profile, int span) {
        SampleTable samples = profile.samples();
        long start = profile.spans().start(span);
        for (int row = samples.firstRowAtOrAfter(start); row < samples.size() && samples.time(row) == start; row++) {
            if (samples.thread(row) == profile.spans().thread(span)) {
                return row;
            }
        }
        return -1;
    }

    private void subtractWaits() {
        IntervalTable spans = profile.spans();
        for (int span = 0; span < spans.size(); span++) {
            runningBySpan[span] = cover.isOutermost(span) ? inRange(spans.start(span), spans.end(span)) : 0;
        }
        IntervalTable waits = profile.waits();
        for (int wait = 0; wait < waits.size(); wait++) {
            int span = cover.spanAt(waits.thread(wait), waits.start(wait));
            if (span != SpanCover.NONE) {
                runningBySpan[span] -= inRange(waits.start(wait), waits.end(wait));
            }
        }
    }

    private Int2ObjectOpenHashMap<IntArrayList> samplesByTask(Measure clock) {
        SampleTable samples = profile.samples();
        Int2ObjectOpenHashMap<IntArrayList> byTask = new Int2ObjectOpenHashMap<>();
        for (int row = samples.firstRowAtOrAfter(filter.start), end = samples.firstRowAtOrAfter(filter.end);
                row < end;
                row++) {
            if (clock.sums(samples.event(row))
                    && cover.spanAt(samples.thread(row), samples.time(row)) != SpanCover.NONE) {
                byTask.computeIfAbsent(task(samples.thread(row)), task -> new IntArrayList())
                        .add(row);
            }
        }
        return byTask;
    }

    private void shareOut(Int2ObjectOpenHashMap<IntArrayList> samplesByTask) {
        Int2LongOpenHashMap runningByTask = new Int2LongOpenHashMap();
        for (int span = 0; span < runningBySpan.length; span++) {
            int task = task(profile.spans().thread(span));
            if (runningBySpan[span] > 0 && samplesByTask.containsKey(task)) {
                runningByTask.addTo(task, runningBySpan[span]);
            } else if (runningBySpan[span] > 0 && entryOf(profile, span) >= 0) {
                weightOfSample.addTo(entryOf(profile, span), runningBySpan[span]);
            }
        }
        for (Int2LongMap.Entry task : runningByTask.int2LongEntrySet()) {
            IntArrayList rows = samplesByTask.get(task.getIntKey());
            long each = task.getLongValue() / rows.size();
            long rest = task.getLongValue() % rows.size();
            for (int index = 0; index < rows.size(); index++) {
                weightOfSample.put(rows.getInt(index), each + (index < rest ? 1 : 0));
            }
        }
    }

    private long inRange(long from, long to) {
        return Math.max(0, Math.min(to, filter.end) - Math.max(from, Math.min(filter.start, to)));
    }

    private int task(int thread) {
        return profile.threads().get(thread).task();
    }
}
