package offbox.dwarf.info;

import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/** A value that the first thread to need it works out while others wait. Failure is remembered too. */
abstract class Lazy<T> {
    private volatile @Nullable T value;
    private @Nullable MalformedException failure;

    abstract T compute();

    final T get() {
        T known = value;
        return known != null ? known : computeOnce();
    }

    private synchronized T computeOnce() {
        if (failure != null) {
            throw failure;
        }
        T known = value;
        if (known == null) {
            try {
                known = compute();
            } catch (MalformedException e) {
                failure = e;
                throw e;
            }
            value = known;
        }
        return known;
    }
}
