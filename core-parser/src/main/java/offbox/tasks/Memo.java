package offbox.tasks;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The results of one stage, by the arguments that gave them. A result is found again for as long as the budget or
 * anybody else holds on to it. Threads that ask for one at the same time share its computation.
 */
public final class Memo<V> {
    private final MemoryBudget budget;
    private final ToLongFunction<V> bytes;

    /** A list, because hashing a record for the first time costs a command tens of milliseconds. */
    private final List<Slot<V>> slots = new ArrayList<>();

    private static final class Slot<V> {
        final @Nullable Object[] key;
        volatile WeakReference<@Nullable V> result = new WeakReference<>(null);
        int askers;

        Slot(@Nullable Object[] key) {
            this.key = key;
        }
    }

    public Memo(MemoryBudget budget, ToLongFunction<V> bytes) {
        this.budget = budget;
        this.bytes = bytes;
    }

    public static <V extends Sized> Memo<V> ofSized(MemoryBudget budget) {
        return new Memo<>(budget, Sized::bytes);
    }

    public V get(Supplier<V> computation, @Nullable Object... key) {
        Slot<V> slot = enter(key);
        try {
            synchronized (slot) {
                V result = slot.result.get();
                if (result == null) {
                    Cancellation.check();
                    result = computation.get();
                    slot.result = new WeakReference<>(result);
                }
                budget.keep(result, bytes);
                return result;
            }
        } finally {
            leave(slot);
        }
    }

    private synchronized Slot<V> enter(@Nullable Object[] key) {
        Slot<V> slot = find(key);
        if (slot == null) {
            slot = new Slot<>(key);
            slots.add(slot);
        }
        slot.askers++;
        return slot;
    }

    private synchronized void leave(Slot<V> slot) {
        slot.askers--;
    }

    private @Nullable Slot<V> find(@Nullable Object[] key) {
        for (int at = slots.size() - 1; at >= 0; at--) {
            Slot<V> slot = slots.get(at);
            if (slot.askers == 0 && slot.result.refersTo(null)) {
                slots.remove(at);
            } else if (Arrays.equals(slot.key, key)) {
                return slot;
            }
        }
        return null;
    }
}
