package offbox.process;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.elf.AddressOrder;
import org.jspecify.annotations.Nullable;

/**
 * The executable mappings of one program image, over all of its life. Nothing is ever unmapped or split: the mapping at
 * an address is the latest that covers it, so any thread can ask about any moment.
 */
public final class AddressSpace {
    static final AddressSpace EMPTY = new AddressSpace(List.of(), null, 0, 0, false);

    private static final int NONE = -1;

    private final Mapping[] byTime;
    /** Indexes of {@link #byTime} by start address, read as a balanced tree whose root is in the middle. */
    private final int[] byStart;
    /** For each node of that tree, the last address that anything below it covers. */
    private final long[] lastCovered;

    private final @Nullable AddressSpace parent;
    private final long lastTime;
    private final long forkTime;
    private final int firstVersion;
    private final long highestAddress;
    private final boolean narrow;

    /** A forked child sees, under its own mappings, those that its {@code parent} had at {@code forkTime}. */
    AddressSpace(
            List<Mapping> mappings, @Nullable AddressSpace parent, long forkTime, int firstVersion, boolean narrow) {
        this.byTime = mappings.toArray(new Mapping[0]);
        this.lastTime = byTime.length == 0 ? Long.MIN_VALUE : byTime[byTime.length - 1].time();
        this.parent = parent;
        this.forkTime = forkTime;
        this.firstVersion = firstVersion;
        this.narrow = narrow;
        long[] starts = new long[byTime.length];
        for (int index = 0; index < starts.length; index++) {
            starts[index] = byTime[index].start();
        }
        byStart = AddressOrder.sortedRows(starts, starts.length);
        lastCovered = new long[byStart.length];
        summarize(0, byStart.length);
        long highest = parent == null ? 0 : parent.highestAddress;
        for (Mapping mapping : byTime) {
            // The vsyscall page lies among the kernel's addresses, which are negative, and is so left out.
            highest = Math.max(highest, mapping.start() + mapping.length() - 1);
        }
        highestAddress = highest;
    }

    private long summarize(int low, int high) {
        if (low >= high) {
            return 0;
        }
        int middle = (low + high) >>> 1;
        Mapping mapping = byTime[byStart[middle]];
        long last = mapping.start() + mapping.length() - 1;
        last = Long.compareUnsigned(last, mapping.start()) < 0 ? -1 : last;
        lastCovered[middle] = maxUnsigned(last, maxUnsigned(summarize(low, middle), summarize(middle + 1, high)));
        return lastCovered[middle];
    }

    private static long maxUnsigned(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? b : a;
    }

    public @Nullable Mapping find(long address, long time) {
        long moment = time;
        for (AddressSpace space = this; space != null; space = space.parent) {
            int latest = space.latestCovering(address, moment, 0, space.byStart.length);
            if (latest != NONE) {
                return space.byTime[latest];
            }
            moment = space.forkTime;
        }
        return null;
    }

    private int latestCovering(long address, long time, int from, int high) {
        int latest = NONE;
        int low = from;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Long.compareUnsigned(address, lastCovered[middle]) > 0) {
                break;
            }
            latest = Math.max(latest, latestCovering(address, time, low, middle));
            Mapping mapping = byTime[byStart[middle]];
            if (Long.compareUnsigned(address, mapping.start()) < 0) {
                break;
            }
            if (mapping.time() <= time && mapping.covers(address)) {
                latest = Math.max(latest, byStart[middle]);
            }
            low = middle + 1;
        }
        return latest;
    }

    /** A number that two moments share, in whichever space, only if {@link #find} gives the same answers at both. */
    public int version(long time) {
        if (time >= lastTime) {
            return firstVersion + byTime.length;
        }
        int low = 0;
        int high = byTime.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (byTime[middle].time() <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return firstVersion + low;
    }

    /** Every mapping that had been made by then, a parent's too, whether or not a later one covers it. */
    public List<Mapping> mappingsAt(long time) {
        List<Mapping> made = parent == null ? new ArrayList<>() : parent.mappingsAt(forkTime);
        made.addAll(Arrays.asList(byTime).subList(0, version(time) - firstVersion));
        return made;
    }

    public long highestAddress() {
        return highestAddress;
    }

    /** Whether this is a 32-bit program: even a static 64-bit one has its vDSO above 4 GiB. */
    public boolean is32Bit() {
        return narrow;
    }
}
