package offbox;

import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.WaitReason;
import org.jspecify.annotations.Nullable;

/** Short ways to fill tables of system calls and waits. */
public final class Intervals {
    private Intervals() {}
    /** Ends a call, which failed if {@code errno} is given. */
    public static void end(
            IntervalTable.Builder calls, int row, Extent extent, long length, long result, @Nullable String errno) {
        calls.end(row, extent, length);
        if (extent == Extent.WHOLE || extent == Extent.EXIT_ONLY) {
            calls.label(LabelKeys.RESULT).number(row, result);
            calls.label(LabelKeys.ERRNO).text(row, errno);
        }
    }

    public static int addWait(
            IntervalTable.Builder waits,
            long start,
            long length,
            int thread,
            int cpu,
            WaitReason reason,
            Extent extent,
            int stack) {
        return waits.end(waits.add(start, thread, cpu, reason.label(), stack), extent, length);
    }

    public static void woken(IntervalTable.Builder waits, int row, int waker, long inRunQueue, int nextCpu) {
        waits.label(LabelKeys.WAKER).code(row, waker);
        waits.label(LabelKeys.RUN_QUEUE).number(row, inRunQueue);
        waits.label(LabelKeys.NEXT_CPU).code(row, nextCpu);
    }
}
