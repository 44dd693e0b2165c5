package offbox.viewer.flamechart;

import java.util.function.IntToLongFunction;
import offbox.analysis.tree.CallTree;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** Finds where a thread was at a time. One object serves many times in turn, and holds the last answer. */
final class Moment {
    /** Samples come unevenly, so one reaches a little further than half the way to the next. */
    private static final double SAMPLE_REACH = 0.75;

    /** A longer silence than this many samples is shown as the gap that it is. */
    private static final int LONGEST_BRIDGE = 4;

    static final int NO_ROW = -1;

    /** Of the tree; its root where nothing is known. */
    int node;

    /** The table of {@link #row}; null for a sample. */
    @Nullable
    IntervalTable table;

    /** {@link #NO_ROW} between two rows, where only the callers that they share are known. */
    int row;

    private final ChartStacks stacks;
    private final ThreadRows thread;
    private final SampleTable samples;
    private final IntToLongFunction sampleTime;
    private final long reach;
    private final long longestBridge;

    // The stretch around the time in which no call or wait begins or ends, and the stacks at its edges.
    private long from;
    private long to;
    private int stackBefore;
    private int stackAfter;

    Moment(ChartStacks stacks, ThreadRows thread, double nanosPerPixel) {
        this.stacks = stacks;
        this.thread = thread;
        samples = stacks.profile.samples();
        sampleTime = samples::time;
        long sampleNanos = stacks.sampleNanos(thread);
        reach = (long) Math.max(sampleNanos * SAMPLE_REACH, nanosPerPixel / 2);
        boolean knownToRun = sampleNanos == 0
                && thread.lanes.stream().anyMatch(lane -> lane.table().kind().isOffCpu());
        longestBridge = knownToRun ? Long.MAX_VALUE : LONGEST_BRIDGE * sampleNanos;
    }

    /** A wait comes first, then the nearest sample in the same stretch, then a system call. */
    void find(long time) {
        node = CallTree.ROOT;
        table = null;
        row = NO_ROW;
        from = Long.MIN_VALUE;
        to = Long.MAX_VALUE;
        stackBefore = StackTable.NONE;
        stackAfter = StackTable.NONE;
        if (isIn(IntervalKind.WAIT, time)) {
            return;
        }
        boolean inCall = isIn(IntervalKind.SYSCALL, time);
        int place = ThreadRows.lastAtOrBefore(thread.samples, sampleTime, time);
        int before = sampleInStretch(place);
        int after = sampleInStretch(place + 1);
        int nearest = after == NO_ROW || (before != NO_ROW && time - samples.time(before) <= samples.time(after) - time)
                ? before
                : after;
        if (nearest != NO_ROW && Math.abs(samples.time(nearest) - time) <= reach) {
            table = null;
            row = nearest;
            node = stacks.node(samples.stack(nearest));
        } else if (!inCall) {
            bridge(before, after);
        }
    }

    private boolean isIn(IntervalKind kind, long time) {
        for (int at = 0; at < thread.lanes.size(); at++) {
            if (thread.lanes.get(at).table().kind() == kind) {
                return isIn(thread.lanes.get(at), time);
            }
        }
        return false;
    }

    private boolean isIn(ThreadRows.Lane lane, long time) {
        IntervalTable intervals = lane.table();
        int place = lane.placeAt(time);
        if (place >= 0) {
            int last = lane.row(place);
            if (intervals.end(last) > time) {
                table = intervals;
                row = last;
                node = stacks.node(intervals.stack(last));
                from = Math.max(from, intervals.start(last));
                to = Math.min(to, intervals.end(last));
                return true;
            }
            if (intervals.end(last) > from) {
                from = intervals.end(last);
                stackBefore = intervals.stack(last);
            }
        }
        if (place + 1 < lane.rows().size() && intervals.start(lane.row(place + 1)) < to) {
            to = intervals.start(lane.row(place + 1));
            stackAfter = intervals.stack(lane.row(place + 1));
        }
        return false;
    }

    private int sampleInStretch(int place) {
        if (place < 0 || place >= thread.samples.size()) {
            return NO_ROW;
        }
        int sample = thread.samples.getInt(place);
        return samples.time(sample) >= from && samples.time(sample) < to ? sample : NO_ROW;
    }

    private void bridge(int sampleBefore, int sampleAfter) {
        int one = sampleBefore == NO_ROW ? stackBefore : samples.stack(sampleBefore);
        int other = sampleAfter == NO_ROW ? stackAfter : samples.stack(sampleAfter);
        long start = sampleBefore == NO_ROW ? from : samples.time(sampleBefore);
        long end = sampleAfter == NO_ROW ? to : samples.time(sampleAfter);
        if (one != StackTable.NONE && other != StackTable.NONE && end - start <= longestBridge) {
            node = stacks.sharedCode(stacks.node(one), stacks.node(other));
        }
    }
}
