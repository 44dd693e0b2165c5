package offbox.load.waiting;

import java.util.List;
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

    /** The losses must be in time order. */
    LossWindows(Profile profile) {
        List<Loss> losses = profile.losses();
        ends = new long[losses.size()];
        starts = new long[losses.size()];
        SampleTable samples = profile.samples();
        // The kernel reports a loss together with the first record that fits again, under that record's time or just
        // after it. So the loss began after the last sample but one of that buffer.
        int threads = profile.threads().size();
        long[] last = new long[ends.length == 0 ? 0 : threads + Short.MAX_VALUE + 1];
        long[] lastButOne = new long[last.length];
        int row = 0;
        for (int i = 0; i < ends.length; i++) {
            Loss loss = losses.get(i);
            ends[i] = loss.timeNanos();
            for (int end = samples.firstRowAtOrAfter(ends[i] + 1); row < end; row++) {
                int buffer = buffer(samples.cpu(row), samples.thread(row), threads);
                lastButOne[buffer] = last[buffer];
                last[buffer] = samples.time(row);
            }
            int buffer = buffer(loss.cpu(), loss.thread(), threads);
            starts[i] = last[buffer] == 0 ? ends[i] - 1 : lastButOne[buffer] != 0 ? lastButOne[buffer] : last[buffer];
        }
        for (int i = starts.length - 2; i >= 0; i--) {
            starts[i] = Math.min(starts[i], starts[i + 1]);
        }
    }

    /** Where samples do not name their CPU, the thread is the nearest thing to it. */
    private static int buffer(int cpu, int thread, int threads) {
        return cpu >= 0 && cpu <= Short.MAX_VALUE ? threads + cpu : thread;
    }

    /** Until when nothing after {@code time} was lost; at least {@code time}. */
    long intactUntil(long time) {
        int next = TimeOrder.firstAtOrAfter(ends, time + 1);
        return next == ends.length ? Long.MAX_VALUE : Math.max(time, starts[next]);
    }
}
