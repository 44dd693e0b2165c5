package offbox.tasks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Keeps the most recently used results of some {@link Memo}s alive, up to a number of bytes. */
public final class MemoryBudget {
    /** A memo searches its results one by one, so even small ones must not pile up. */
    private static final int MOST_RESULTS = 64;

    private record Kept<V>(V result, ToLongFunction<V> sizer) {
        long bytes() {
            return sizer.applyAsLong(result);
        }
    }

    private final long limit;
    private final List<Kept<?>> newestFirst = new ArrayList<>();

    public MemoryBudget(long limitBytes) {
        limit = limitBytes;
    }

    /** Results may grow as they are used, so all are sized anew. One that is larger than the whole budget pushes no other out. */
    @SuppressWarnings("ReferenceEquality") // Equal results take their room twice.
    synchronized <V> void keep(V result, ToLongFunction<V> sizer) {
        for (int at = newestFirst.size() - 1; at >= 0; at--) {
            if (newestFirst.get(at).result() == result || newestFirst.get(at).bytes() > limit) {
                newestFirst.remove(at);
            }
        }
        if (sizer.applyAsLong(result) <= limit) {
            newestFirst.add(0, new Kept<>(result, sizer));
        }
        int count = 0;
        for (long used = 0; count < Math.min(newestFirst.size(), MOST_RESULTS); count++) {
            used += newestFirst.get(count).bytes();
            if (used > limit) {
                break;
            }
        }
        newestFirst.subList(count, newestFirst.size()).clear();
    }
}
