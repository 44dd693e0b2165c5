package offbox.tasks;

import java.util.ArrayList;
import java.util.List;

/** Keeps the most recently used results of some {@link Memo}s alive, up to a number of bytes. */
public final class MemoryBudget {
    /** A memo searches its results one by one, so even small ones must not pile up. */
    private static final int MOST_RESULTS = 64;

    private record Kept(Object result, long bytes) {}

    private final long limit;
    private final List<Kept> newestFirst = new ArrayList<>();
    private long used;

    public MemoryBudget(long limitBytes) {
        limit = limitBytes;
    }

    /** A result that is larger than the whole budget pushes no other out. */
    @SuppressWarnings("ReferenceEquality") // Equal results take their room twice.
    synchronized void keep(Object result, long bytes) {
        for (int at = 0; at < newestFirst.size(); at++) {
            if (newestFirst.get(at).result() == result) {
                newestFirst.add(0, newestFirst.remove(at));
                return;
            }
        }
        if (bytes <= limit) {
            newestFirst.add(0, new Kept(result, bytes));
            used += bytes;
        }
        while (used > limit || newestFirst.size() > MOST_RESULTS) {
            used -= newestFirst.remove(newestFirst.size() - 1).bytes();
        }
    }
}
