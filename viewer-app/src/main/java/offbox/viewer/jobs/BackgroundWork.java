package offbox.viewer.jobs;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.application.Platform;

/** The threads that all windows share. It knows whether anything is still on its way to the screen. */
public final class BackgroundWork {
    private static final AtomicInteger PENDING = new AtomicInteger();
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "offbox-background");
        thread.setDaemon(true);
        return thread;
    });

    private BackgroundWork() {}

    /** Runs {@code work} on another thread, then one of the two handlers on the UI thread. */
    public static <T> void run(Callable<T> work, Consumer<T> onResult, Consumer<Throwable> onFailure) {
        execute(() -> {
            try {
                T result = work.call();
                later(() -> onResult.accept(result));
            } catch (Exception | Error failure) {
                later(() -> onFailure.accept(failure));
            }
        });
    }

    public static void execute(Runnable work) {
        PENDING.incrementAndGet();
        THREADS.execute(counted(work));
    }

    /** {@link Platform#runLater}, but {@link #isIdle} knows of it. */
    public static void later(Runnable action) {
        PENDING.incrementAndGet();
        Platform.runLater(counted(action));
    }

    /** Whether all work has ended and all results were delivered. Screenshots and tests wait for this. */
    public static boolean isIdle() {
        return PENDING.get() == 0;
    }

    /** Hands a failure that nobody expected to the window, which tells the user. */
    public static void report(Throwable failure) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }

    private static Runnable counted(Runnable action) {
        return () -> {
            try {
                action.run();
            } finally {
                PENDING.decrementAndGet();
            }
        };
    }
}
