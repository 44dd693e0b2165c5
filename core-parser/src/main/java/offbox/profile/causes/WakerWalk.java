package offbox.profile.causes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.TimeOrder;
import offbox.profile.WaitReason;

/** Follows wake-ups from a wait to what, at some moment of it, it was really waiting for. Safe on any thread. */
public final class WakerWalk {
    private static final int NONE = TaskRows.NONE;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    /** A sample tells what a thread did within so many periods of it. */
    private static final int REACH_IN_PERIODS = 2;

    final Profile profile;
    private final IntervalTable waits;
    private final SampleTable samples;
    private final LabelColumn wakers;
    private final LabelColumn wakerStacks;
    private final LabelColumn runQueue;
    private final Wakings wakings;
    private final TaskRows waitsByTask;
    private final TaskRows clockByTask;

    private final long[] firstSeen;
    private final long[] lossTimes;
    private final BitSet preempted = new BitSet();
    private final BitSet unexplained = new BitSet();
    /** With {@code isClock} true of the events whose samples measure time on the CPU. */
    public WakerWalk(Profile profile, IntPredicate isClock) {
        this.profile = profile;
        waits = profile.waits();
        samples = profile.samples();
        wakers = waits.label(LabelKeys.WAKER);
        wakerStacks = waits.label(LabelKeys.WAKER_STACK);
        runQueue = waits.label(LabelKeys.RUN_QUEUE);
        wakings = new Wakings(profile);
        waitsByTask = TaskRows.of(profile, waits);
        clockByTask = new TaskRows(
                profile.threads(),
                samples.size(),
                row -> isClock.test(samples.event(row)) ? samples.thread(row) : NONE,
                samples::time);

        lossTimes = profile.losses().stream().mapToLong(Loss::timeNanos).toArray();
        firstSeen = new long[waitsByTask.taskCount()];
        Arrays.fill(firstSeen, Long.MAX_VALUE);
        for (int row = samples.size() - 1; row >= 0; row--) {
            firstSeen[waitsByTask.task(samples.thread(row))] = samples.time(row);
        }
        classifyWaits();
    }

    private void classifyWaits() {
        EnclosingCalls calls = new EnclosingCalls(profile);
        for (int wait = 0; wait < waits.size(); wait++) {
            int task = waitsByTask.task(waits.thread(wait));
            firstSeen[task] = Math.min(firstSeen[task], waits.start(wait));
            WaitReason reason = WaitReason.of(waits, wait);
            if (reason == WaitReason.PREEMPTED) {
                preempted.set(wait);
            } else if (waits.extent(wait) == Extent.OPEN_AT_END) {
                // It ends early only where records were lost.
                unexplained.set(wait, waits.end(wait) < profile.endNanos());
            } else if (reason == WaitReason.SLEEPING && !runQueue.has(wait) && !wakers.has(wait)) {
                // Something ended it, and if that was no timer, it lies outside the recording.
                int call = calls.at(waits.thread(wait), waits.start(wait));
                unexplained.set(wait, call != EnclosingCalls.NONE && !calls.endedByClock(call));
            }
        }
    }

    public Wakings wakings() {
        return wakings;
    }
    /** The chain of threads that accounts for the most of a wait, from the one that it waited for on. */
    public List<Cause> chainOf(int wait) {
        return HeaviestChain.of(this, wait);
    }

    void follow(int root, long moment, Trail trail) {
        trail.hops = 0;
        trail.unsampled = false;
        trail.until = Long.MAX_VALUE;
        long since = Long.MIN_VALUE;
        for (int wait = root; ; ) {
            trail.add(waits.thread(wait), waits.stack(wait), wait);
            trail.limit(waits.end(wait));
            if (preempted.get(wait) || moment >= wakings.time(wait)) {
                trail.ending = Cause.Kind.PREEMPTED;
                return;
            }
            int woken = wakings.awaitedAt(wait, moment);
            trail.limit(wakings.time(woken));
            int waker = wakers.code(woken);
            if (waker == LabelColumn.NONE) {
                trail.ending = unexplained.get(wait) ? Cause.Kind.UNKNOWN : Cause.Kind.WAITING;
                return;
            }
            if (!canFollow(waker, moment, trail)) {
                trail.ending = Cause.Kind.UNKNOWN;
                return;
            }
            since = Math.max(since, wakings.awaitedSince(wait, moment));
            int place = waitsByTask.placeAfter(waker, moment);
            int last = waitsByTask.row(waker, place - 1);
            if (last == NONE || waits.end(last) <= moment) {
                long ranSince = last == NONE ? Long.MIN_VALUE : waits.end(last);
                int next = waitsByTask.row(waker, place);
                boolean waitsFirst = next != NONE && waits.start(next) < wakings.time(woken);
                if (waitsFirst) {
                    trail.limit(waits.start(next));
                }
                trail.add(waker, waitsFirst ? waits.stack(next) : wakerStacks.code(woken), Cause.NO_WAIT);
                findSample(moment, Math.max(since, ranSince), trail);
                trail.ending = trail.unsampled && lostSince(ranSince, moment) ? Cause.Kind.UNKNOWN : Cause.Kind.RUNNING;
                return;
            }
            wait = last;
        }
    }
    /** Not round a cycle, not without end, and not to before the thread was first seen. */
    private boolean canFollow(int waker, long moment, Trail trail) {
        int task = waitsByTask.task(waker);
        if (moment < firstSeen[task]) {
            trail.limit(firstSeen[task]);
            return false;
        }
        for (int hop = 0; hop < trail.hops; hop++) {
            if (waitsByTask.task(trail.threads[hop]) == task) {
                return false;
            }
        }
        return trail.hops < Trail.MOST_HOPS;
    }
    /** Gives the last hop the stack of the nearest sample that was taken while it was awaited. */
    private void findSample(long moment, long since, Trail trail) {
        int thread = trail.threads[trail.hops - 1];
        int place = clockByTask.placeAfter(thread, moment);
        int before = clockByTask.row(thread, place - 1);
        int after = clockByTask.row(thread, place);
        boolean hasBefore =
                before != NONE && samples.time(before) >= since && moment < samples.time(before) + reach(before);
        long afterFrom = Long.MAX_VALUE;
        if (after != NONE && samples.time(after) <= trail.until) {
            afterFrom = samples.time(after) - reach(after);
            if (hasBefore) {
                afterFrom = Math.max(afterFrom, (samples.time(before) + samples.time(after) + 1) >>> 1);
            }
        }
        if (moment >= afterFrom) {
            trail.stacks[trail.hops - 1] = samples.stack(after);
            // It lasts until the next sample takes over, which saves a step for each.
            int third = clockByTask.row(thread, place + 1);
            boolean hasThird = third != NONE && samples.time(third) <= trail.until;
            trail.limit(samples.time(after) + reach(after));
            if (hasThird) {
                trail.limit((samples.time(after) + samples.time(third) + 1) >>> 1);
            }
        } else if (hasBefore) {
            trail.stacks[trail.hops - 1] = samples.stack(before);
            trail.limit(Math.min(afterFrom, samples.time(before) + reach(before)));
        } else {
            trail.unsampled = true;
            trail.limit(afterFrom);
        }
    }

    private long reach(int sample) {
        Event event = profile.events().get(samples.event(sample));
        long period = event.kind() == Event.Kind.CLOCK
                ? samples.period(sample)
                : NANOS_PER_SECOND / Math.max(1, event.frequency());
        return REACH_IN_PERIODS * Math.max(1, Math.min(period, NANOS_PER_SECOND));
    }
    /** Whether the start or the end of a wait may have been among lost records. */
    private boolean lostSince(long since, long moment) {
        int loss = TimeOrder.firstAtOrAfter(lossTimes, since);
        return loss < lossTimes.length && lossTimes[loss] <= moment;
    }
}
