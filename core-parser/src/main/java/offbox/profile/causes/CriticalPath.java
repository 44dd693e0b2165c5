package offbox.profile.causes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.StackTable;
import offbox.profile.Stretches;
import offbox.profile.TimeOrder;
import offbox.tasks.Cancellation;

/**
 * Every wait of a profile, cut into pieces that each have one cause. The pieces of a wait cover it exactly. They are in
 * order of start, and no filter changes them.
 */
public final class CriticalPath implements Stretches {
    /** The thread ran too briefly to be sampled. The frames before this one are where it was seen next. */
    public static final Function RUNNING = Function.marker(Function.Kind.GAP, "[running]");

    public static final Function UNKNOWN_CAUSE = Function.marker(Function.Kind.WAIT, "[unknown cause]");
    private static final String WAITING_FOR = "[waiting for ";
    /**
     * A thousand threads that wait for one would each repeat all that it did. So the pieces are rationed, and a wait that
     * needs more than it may have is looked at in even steps, as a profiler would sample it.
     */
    private static final int SPARE_PIECES = 1_000_000;

    private static final int PIECES_PER_WAIT = 4;
    /** Most waits need few pieces, so one may take this many times its share. */
    private static final int OVERDRAFT = 64;

    private final StackTable stacks;
    private final long[] starts;
    private final long[] lengths;
    private final int[] stackOfPiece;
    private final int[] waitOfPiece;
    private final long longest;

    private CriticalPath(Cutter pieces) {
        stacks = pieces.spelling.build();
        int[] order = inOrderOfStart(pieces.starts.elements(), pieces.waits.elements(), pieces.starts.size());
        starts = new long[order.length];
        lengths = new long[order.length];
        stackOfPiece = new int[order.length];
        waitOfPiece = new int[order.length];
        for (int piece = 0; piece < order.length; piece++) {
            starts[piece] = pieces.starts.getLong(order[piece]);
            lengths[piece] = pieces.lengths.getLong(order[piece]);
            stackOfPiece[piece] = pieces.stacks.getInt(order[piece]);
            waitOfPiece[piece] = pieces.waits.getInt(order[piece]);
        }
        longest = Arrays.stream(lengths).max().orElse(0);
    }

    /** Waits come in order of start, and so do the pieces of each. So only the few waits that are open need merging. */
    private static int[] inOrderOfStart(long[] starts, int[] waits, int count) {
        IntHeapPriorityQueue open =
                new IntHeapPriorityQueue((a, b) -> starts[a] != starts[b] ? Long.compare(starts[a], starts[b]) : a - b);
        int[] order = new int[count];
        int unopened = 0;
        for (int at = 0; at < count; at++) {
            int piece;
            if (open.isEmpty() || (unopened < count && starts[unopened] < starts[open.firstInt()])) {
                piece = unopened;
                while (unopened < count && waits[unopened] == waits[piece]) {
                    unopened++;
                }
            } else {
                piece = open.dequeueInt();
            }
            order[at] = piece;
            if (piece + 1 < count && waits[piece + 1] == waits[piece]) {
                open.enqueue(piece + 1);
            }
        }
        return order;
    }

    public static CriticalPath of(WakerWalk walk) {
        Cutter cutter = new Cutter(walk);
        cutter.cutAll();
        return new CriticalPath(cutter);
    }

    static Function waitingFor(String threadName) {
        return Function.marker(Function.Kind.WAIT, WAITING_FOR + threadName + "]");
    }
    /** Whether it is the frame between a waiting thread's stack and the awaited one's. */
    public static boolean isHop(Function function) {
        return function.kind() == Function.Kind.WAIT && function.name().startsWith(WAITING_FOR);
    }

    /** The name of the thread that such a frame waits for; empty for any other. */
    public static String awaitedThread(Function function) {
        return isHop(function)
                ? function.name()
                        .substring(WAITING_FOR.length(), function.name().length() - 1)
                : "";
    }

    /** The profile's stacks under their own ids, and those of the pieces. */
    public StackTable stacks() {
        return stacks;
    }

    @Override
    public int size() {
        return starts.length;
    }

    /** With those of its stacks. */
    public long bytes() {
        return 24L * size() + 8L * stacks.size();
    }

    @Override
    public long start(int piece) {
        return starts[piece];
    }

    @Override
    public long longest() {
        return longest;
    }

    @Override
    public long length(int piece) {
        return lengths[piece];
    }

    public int stack(int piece) {
        return stackOfPiece[piece];
    }
    /** The row of the wait that it is a piece of. */
    public int waitRow(int piece) {
        return waitOfPiece[piece];
    }

    public int firstAtOrAfter(long time) {
        return TimeOrder.firstAtOrAfter(starts, time);
    }

    private static final class Cutter {
        final PathStacks spelling;
        final LongArrayList starts;
        final LongArrayList lengths;
        final IntArrayList stacks;
        final IntArrayList waits;
        private final WakerWalk walk;
        private final IntervalTable table;
        private final Trail trail = new Trail();
        private long steps;

        Cutter(WakerWalk walk) {
            this.walk = walk;
            table = walk.profile.waits();
            spelling = new PathStacks(walk.profile);
            int expected = PIECES_PER_WAIT * table.size();
            starts = new LongArrayList(expected);
            lengths = new LongArrayList(expected);
            stacks = new IntArrayList(expected);
            waits = new IntArrayList(expected);
        }

        void cutAll() {
            LabelColumn idle = table.label(LabelKeys.IDLE);
            double allTime = 1;
            for (int wait = 0; wait < table.size(); wait++) {
                allTime += table.length(wait);
            }
            long ration = SPARE_PIECES + (long) PIECES_PER_WAIT * table.size();
            for (int wait = 0; wait < table.size(); wait++) {
                Cancellation.checkAt(wait);
                long share = (ration - steps) * (idle.has(wait) ? 1 : OVERDRAFT) / (table.size() - wait);
                long byLength = (long) (SPARE_PIECES * (table.length(wait) / allTime));
                cut(wait, Math.max(2 * PIECES_PER_WAIT, Math.min(SPARE_PIECES, Math.max(share, byLength))));
            }
        }

        private void cut(int wait, long mostSteps) {
            long end = table.end(wait);
            if (table.extent(wait) == Extent.TOTAL || table.length(wait) <= 0) {
                add(wait, table.start(wait), end, table.stack(wait));
                return;
            }
            int first = starts.size();
            long moment = table.start(wait);
            for (long step = 0; moment < end && step < mostSteps; step++, steps++) {
                walk.follow(wait, moment, trail);
                add(wait, moment, trail.until, spelling.of(trail));
                moment = trail.until;
            }
            if (moment < end) {
                starts.size(first);
                lengths.size(first);
                stacks.size(first);
                waits.size(first);
                cutEvenly(wait, mostSteps / 2);
            }
        }

        private void cutEvenly(int wait, long count) {
            long step = (table.length(wait) - 1) / count + 1;
            for (long from = table.start(wait), to; from < table.end(wait); from = to, steps++) {
                to = from + Math.min(step, table.end(wait) - from);
                walk.follow(wait, from + (to - from) / 2, trail);
                add(wait, from, to, spelling.of(trail));
            }
        }

        private void add(int wait, long from, long to, int stack) {
            int last = starts.size() - 1;
            if (last >= 0 && waits.getInt(last) == wait && stacks.getInt(last) == stack) {
                lengths.set(last, to - starts.getLong(last));
                return;
            }
            starts.add(from);
            lengths.add(to - from);
            stacks.add(stack);
            waits.add(wait);
        }
    }
}
