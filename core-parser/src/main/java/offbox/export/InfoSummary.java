package offbox.export;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.table.CostRow;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;

/** The counts that "offbox info" prints. A row of folded stacks counts as the samples that it stands for. */
final class InfoSummary {
    final long[] byEvent;
    final long[] byQuality = new long[StackQuality.values().length];
    /** With the most samples first. */
    final List<ThreadCount> threads = new ArrayList<>();

    /** By binary, of the default cost: what its own code takes, and the stacks that pass through it. */
    final long[] selfByBinary;

    final long[] totalByBinary;
    final long cost;
    /** The values that --cost takes for this profile, with the default first. */
    final List<String> costs = new ArrayList<>();

    final long samples;
    final int processes;
    final Analyzer analyzer;

    /** A thread under its last name. */
    record ThreadCount(RecordedThread thread, long samples) implements Comparable<ThreadCount> {
        @Override
        public int compareTo(ThreadCount other) {
            return samples != other.samples
                    ? Long.compare(other.samples, samples)
                    : Integer.compare(thread.tid(), other.thread.tid());
        }
    }

    InfoSummary(Profile profile) {
        SampleTable table = profile.samples();
        List<RecordedThread> recorded = profile.threads();
        byEvent = new long[profile.events().size()];
        long[] byThread = new long[recorded.size()];
        long total = 0;
        for (int row = 0; row < table.size(); row++) {
            long count = profile.samplesIn(row);
            byEvent[table.event(row)] += count;
            // The events of sums weigh the same samples in different ways.
            if (table.event(row) == 0 || !profile.isSummed()) {
                byQuality[table.quality(row).ordinal()] += count;
                byThread[table.thread(row)] += count;
                total += count;
            }
        }
        samples = total;
        Map<Integer, ThreadCount> byTask = new LinkedHashMap<>();
        Set<Integer> pids = new HashSet<>();
        for (int index = 0; index < byThread.length; index++) {
            RecordedThread thread = recorded.get(index);
            if (byThread[index] > 0) {
                ThreadCount earlier = byTask.get(thread.task());
                byTask.put(
                        thread.task(),
                        new ThreadCount(thread, byThread[index] + (earlier == null ? 0 : earlier.samples())));
                pids.add(thread.pid());
            }
        }
        threads.addAll(byTask.values());
        Collections.sort(threads);
        processes = pids.size();
        analyzer = new Analyzer(profile);
        for (Measure measure : analyzer.measures().offered()) {
            if (!costs.contains(measure.cost().flag())) {
                costs.add(measure.cost().flag());
            }
        }
        selfByBinary = new long[profile.binaries().size()];
        totalByBinary = new long[selfByBinary.length];
        cost = analyzer.measures().refusal(Query.DEFAULT) == null ? sumByBinary(analyzer.analyze(Query.DEFAULT)) : 0;
    }

    private long sumByBinary(Analysis analysis) {
        for (CostRow row : analysis.table(Dimension.DSO)) {
            if (row.binary() != Function.NO_BINARY) {
                selfByBinary[row.binary()] = row.self();
                totalByBinary[row.binary()] = row.total();
            }
        }
        return analysis.total();
    }
}
