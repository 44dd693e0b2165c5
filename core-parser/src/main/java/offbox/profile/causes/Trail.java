package offbox.profile.causes;

/** Who waited for whom at one moment. It is filled again and again, so that following a chain allocates nothing. */
final class Trail {
    static final int MOST_HOPS = 24;
    /** The first hop is the wait that is explained. */
    final int[] threads = new int[MOST_HOPS];

    final int[] stacks = new int[MOST_HOPS];
    final int[] waits = new int[MOST_HOPS];
    int hops;
    /** What the last thread does. */
    Cause.Kind ending = Cause.Kind.UNKNOWN;
    /** The last thread runs, and its stack is not a sample's but only where it was next seen. */
    boolean unsampled;
    /** All this holds up to here, which is later than the moment. */
    long until;

    void add(int thread, int stack, int wait) {
        threads[hops] = thread;
        stacks[hops] = stack;
        waits[hops++] = wait;
    }

    void limit(long time) {
        until = Math.min(until, time);
    }
}
