package offbox.process;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each pid or tid stood for over time. */
final class Succession<T> {
    private record Since<T>(long time, T value) {}

    private final Int2ObjectOpenHashMap<List<Since<T>>> byId = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<Since<T>> latest = new Int2ObjectOpenHashMap<>();

    /** Values are added in time order. */
    void add(int id, long time, T value) {
        List<Since<T>> values = byId.get(id);
        if (values == null) {
            values = new ArrayList<>(2);
            byId.put(id, values);
        }
        values.add(new Since<>(time, value));
        latest.put(id, values.get(values.size() - 1));
    }

    @Nullable
    T latest(int id) {
        return at(id, Long.MAX_VALUE);
    }

    /** The value at a moment. Clocks of CPUs differ a little, so the first value also holds before its time. */
    @Nullable
    T at(int id, long time) {
        Since<T> last = latest.get(id);
        if (last == null) {
            return null;
        }
        return time >= last.time() ? last.value() : earlier(byId.get(id), time);
    }

    private T earlier(List<Since<T>> values, long time) {
        int low = 0;
        int high = values.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (values.get(middle).time() <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return values.get(low).value();
    }
}
