package offbox.load.waiting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.TimeOrder;

/**
 * The stretches of time in which records were dropped. An exit and the next entry may both lie in one, and so make two
 * short calls look like a long one. A thread can move to any CPU, so a loss on one CPU casts doubt on all.
 */
final class LossWindows {
    /** Ascending. */
    private final long[] ends;
    /** The earliest start of the windows from each one on. */
    private final long[] starts;

    LossWindows(Profile profile) {
        List<Loss> losses = new ArrayList<>(profile.losses());
        if (losses.size() > 1) {
            losses.sort(Comparator.comparingLong(Loss::timeNanos));
        }
        ends = new long[losses.size()];
        starts = new long[losses.size()];
        SampleTable samples = profile.samples();
        // The kernel reports a loss together with the first record that fits again, under that record's time or just
        // after it. So the loss began after the last sample but one of that buffer.
        Map<Integer, long[]> lastTwoTimes = new HashMap<>();
        int row = 0;
        for (int i = 0; i < ends.length; i++) {
            Loss loss = losses.get(i);
            for (; row < samples.size() && samples.time(row) <= loss.timeNanos(); row++) {
                long[] times = lastTwoTimes.computeIfAbsent(
                        buffer(samples.cpu(row), samples.thread(row)), first -> new long[2]);
                times[0] = times[1];
                times[1] = samples.time(row);
            }
            long[] times = lastTwoTimes.get(buffer(loss.cpu(), loss.thread()));
            ends[i] = loss.timeNanos();
            starts[i] = times == null || times[1] == 0 ? ends[i] - 1 : times[0] != 0 ? times[0] : times[1];
        }
        for (int i = starts.length - 2; i >= 0; i--) {
            starts[i] = Math.min(starts[i], starts[i + 1]);
        }
    }

    /** Where samples do not name their CPU, the thread is the nearest thing to it. */
    private static int buffer(int cpu, int thread) {
        return cpu != SampleTable.NO_CPU ? cpu : -1 - thread;
    }

    /** Until when nothing after {@code time} was lost; at least {@code time}. */
    long intactUntil(long time) {
        int next = TimeOrder.firstAtOrAfter(ends, time + 1);
        return next == ends.length ? Long.MAX_VALUE : Math.max(time, starts[next]);
    }
}
