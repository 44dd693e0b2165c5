package offbox.symbols;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the first thread to need it works out while the others wait. If that throws, the next tries again. */
final class Once<T extends @Nullable Object> {
    private record Box<T extends @Nullable Object>(T value) {}

    private final Supplier<T> supplier;
    private volatile @Nullable Box<T> box;

    Once(Supplier<T> supplier) {
        this.supplier = supplier;
    }

    T get() {
        Box<T> known = box;
        return (known != null ? known : compute()).value();
    }

    private synchronized Box<T> compute() {
        Box<T> known = box;
        if (known == null) {
            known = new Box<T>(supplier.get());
            box = known;
        }
        return known;
    }
}
