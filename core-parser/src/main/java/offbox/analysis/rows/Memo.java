package offbox.analysis.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last few results of one stage, by the arguments that gave them. A caller holds the memo's lock from {@link #get}
 * to {@link #put}, so that panes which ask at once share one computation. It takes no lambda and hashes no record,
 * because the first use of either costs a command tens of milliseconds.
 */
public final class Memo<V> {
    private final int capacity;
    private final List<Entry<V>> newestFirst = new ArrayList<>();

    private record Entry<V>(List<@Nullable Object> key, V value) {}

    public Memo(int capacity) {
        this.capacity = capacity;
    }

    public static List<@Nullable Object> key(@Nullable Object... parts) {
        return Arrays.asList(parts);
    }

    public @Nullable V get(List<@Nullable Object> key) {
        for (int at = 0; at < newestFirst.size(); at++) {
            if (newestFirst.get(at).key().equals(key)) {
                newestFirst.add(0, newestFirst.remove(at));
                return newestFirst.get(0).value();
            }
        }
        return null;
    }

    public V put(List<@Nullable Object> key, V value) {
        if (newestFirst.size() == capacity) {
            newestFirst.remove(capacity - 1);
        }
        newestFirst.add(0, new Entry<>(key, value));
        return value;
    }
}
