package offbox.tasks;

/**
 * Values by keys that are hashes already, for tables that are asked millions of times. It may forget, but never gives a
 * wrong value, also when threads share it without a lock.
 */
public final class HashCache {
    /** The answer for a key that is not known. It cannot be stored. */
    public static final long NONE = 0;

    /** A key lies in one of the six entries from its own place on. */
    private static final int REACH = 2 * 6;

    private static final int GROWTH = 16;

    private final int mostEntries;

    /** An entry is its key xor its value, and then the value. So the halves of two entries never pass for one. */
    private long[] words;

    private int added;

    /** Both numbers are powers of two. */
    public HashCache(int firstEntries, int mostEntries) {
        this.mostEntries = mostEntries;
        words = new long[2 * firstEntries + REACH];
    }

    private static int placeOf(long key, long[] table) {
        return (int) key & (table.length - REACH - 2);
    }

    private static int entries(long[] table) {
        return (table.length - REACH) / 2;
    }

    public long get(long key) {
        long[] table = words;
        for (int at = placeOf(key, table), end = at + REACH; at < end; at += 2) {
            long value = table[at + 1];
            if ((table[at] ^ value) == key || value == NONE) {
                return value;
            }
        }
        return NONE;
    }

    /** Reads the places of some keys, all at once, so that {@link #get} need not wait for each. The result means nothing. */
    public long fetch(long[] keys, int count) {
        long[] table = words;
        long sum = 0;
        for (int index = 0; index < count; index++) {
            int at = placeOf(keys[index], table);
            sum += table[at] + table[at + REACH / 2];
        }
        return sum;
    }

    public void put(long key, long value) {
        long[] table = words;
        if (put(table, key, value) && entries(table) < mostEntries && ++added > entries(table) / 4) {
            grow(table);
        }
    }

    /** Whether the key is new. */
    private static boolean put(long[] table, long key, long value) {
        int own = placeOf(key, table);
        int at = own;
        for (; at < own + REACH && table[at + 1] != NONE; at += 2) {
            if ((table[at] ^ table[at + 1]) == key) {
                return false;
            }
        }
        at = at < own + REACH ? at : own;
        table[at] = key ^ value;
        table[at + 1] = value;
        return true;
    }

    private synchronized void grow(long[] old) {
        if (old != words) {
            return;
        }
        long[] table = new long[2 * Math.min(GROWTH * entries(old), mostEntries) + REACH];
        for (int at = 0; at < old.length; at += 2) {
            long value = old[at + 1];
            if (value != NONE) {
                put(table, old[at] ^ value, value);
            }
        }
        words = table;
    }
}
