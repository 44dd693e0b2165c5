package offbox.tasks;

import java.util.function.Supplier;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * A value that the first thread to need it works out while the others wait. Damaged input stays damaged, so that
 * failure is remembered; after any other, the next thread tries again.
 */
public final class Lazy<T extends @Nullable Object> {
    private record Box<T extends @Nullable Object>(T value) {}

    private final Supplier<T> supplier;
    private volatile @Nullable Box<T> box;
    private @Nullable MalformedException damage;

    public Lazy(Supplier<T> supplier) {
        this.supplier = supplier;
    }

    public T get() {
        Box<T> known = box;
        return (known != null ? known : compute()).value();
    }

    private synchronized Box<T> compute() {
        if (damage != null) {
            throw damage;
        }
        Box<T> known = box;
        if (known == null) {
            try {
                known = new Box<T>(supplier.get());
            } catch (MalformedException e) {
                damage = e;
                throw e;
            }
            box = known;
        }
        return known;
    }
}
