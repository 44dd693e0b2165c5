package offbox.tasks;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets whoever runs a job call it off, however deep in its loops the job is. Interrupting the thread would not do: that
 * closes any file which it happens to be reading.
 */
public final class Cancellation {
    private static final int ITEMS_BETWEEN_CHECKS = 1 << 15;
    private static final ThreadLocal<@Nullable BooleanSupplier> UNWANTED = new ThreadLocal<>();

    private Cancellation() {}

    /** Runs a job on this thread. Once it is {@code unwanted}, its next check throws. */
    public static <T> T run(BooleanSupplier unwanted, Callable<T> job) throws Exception {
        UNWANTED.set(unwanted);
        try {
            return job.call();
        } finally {
            UNWANTED.remove();
        }
    }

    /** Throws {@link CancellationException} if this thread's job was called off. */
    public static void check() {
        BooleanSupplier unwanted = UNWANTED.get();
        if (unwanted != null && unwanted.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    /** For the body of a long loop: it checks at some of the items. */
    public static void checkAt(int item) {
        if ((item & (ITEMS_BETWEEN_CHECKS - 1)) == 0) {
            check();
        }
    }
}
