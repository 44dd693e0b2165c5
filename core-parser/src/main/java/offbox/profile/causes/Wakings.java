package offbox.profile.causes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.TimeOrder;
import org.jspecify.annotations.Nullable;

/**
 * Which wake-up a wait was waiting for at each moment. That is its own, unless it is for a lock: a lock may change hands
 * several times before it reaches a waiter, and whoever lets go of it next is the one who holds it now.
 */
public final class Wakings {
    private final IntervalTable waits;
    private final LabelColumn wakers;
    private final LabelColumn runQueue;
    /** By wait; null unless it is for a lock that somebody holds. */
    private final @Nullable Releases[] releasesOfWait;
    /** The waits for one lock that a thread ended, in the order of those wake-ups. */
    private static final class Releases {
        int[] waits = {};
        long[] times = {};
        final IntArrayList found = new IntArrayList();
        /** Only a hint, so threads may race for it. */
        private int lastFound;

        int firstAfter(long moment) {
            int place = TimeOrder.firstAfter(times, 0, times.length, moment, lastFound);
            lastFound = place;
            return place;
        }
    }

    private record Lock(int pid, long address) {}

    public Wakings(Profile profile) {
        waits = profile.waits();
        wakers = waits.label(LabelKeys.WAKER);
        runQueue = waits.label(LabelKeys.RUN_QUEUE);
        releasesOfWait = new Releases[waits.size()];
        LabelColumn kinds = waits.label(LabelKeys.LOCK_KIND);
        LabelColumn addresses = waits.label(LabelKeys.LOCK_ADDRESS);
        List<LockKind> kindOfCode = kinds.texts().stream().map(LockKind::of).toList();
        Map<Lock, Releases> locks = new HashMap<>();
        for (int wait = 0; wait < waits.size(); wait++) {
            if (kinds.has(wait) && kindOfCode.get(kinds.code(wait)).isContention()) {
                Lock lock = new Lock(profile.threads().get(waits.thread(wait)).pid(), addresses.number(wait));
                Releases releases = locks.computeIfAbsent(lock, key -> new Releases());
                releasesOfWait[wait] = releases;
                if (wakers.has(wait)) {
                    releases.found.add(wait);
                }
            }
        }
        locks.values().forEach(this::sort);
    }

    private void sort(Releases releases) {
        long[] times = releases.found.intStream().mapToLong(this::time).toArray();
        int[] order = TimeOrder.of(times, times.length);
        releases.waits = Arrays.stream(order).map(releases.found::getInt).toArray();
        releases.times = Arrays.stream(order).mapToLong(index -> times[index]).toArray();
        releases.found.clear();
        releases.found.trim();
    }
    /** When a wait's thread could run again: its end, less its time in the run queue. */
    public long time(int wait) {
        return waits.end(wait) - Math.max(0, Math.min(waits.length(wait), runQueue.number(wait)));
    }
    /** The wait whose waker this one is waiting for at a moment before its own {@link #time}. */
    public int awaitedAt(int wait, long moment) {
        Releases releases = releasesOfWait[wait];
        if (releases == null) {
            return wait;
        }
        int next = releases.firstAfter(moment);
        return next < releases.times.length && releases.times[next] < time(wait) ? releases.waits[next] : wait;
    }
    /** Since when a wait has been waiting for the wake-up that it is {@link #awaitedAt waiting for} at a moment. */
    long awaitedSince(int wait, long moment) {
        Releases releases = releasesOfWait[wait];
        int last = releases == null ? -1 : releases.firstAfter(moment) - 1;
        return releases == null || last < 0 ? waits.start(wait) : Math.max(waits.start(wait), releases.times[last]);
    }
}
