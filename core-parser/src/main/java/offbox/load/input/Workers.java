package offbox.load.input;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import offbox.diagnostics.Progress;
import org.jspecify.annotations.Nullable;

/** Shares tasks out among threads, of which the caller's is one. */
public record Workers(int count, Progress progress) {
    /** Runs the tasks 0 to {@code tasks - 1}, starting them in this order. The first failure ends the job. */
    public void run(int tasks, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable loop = () -> {
            try {
                for (int i = next.getAndIncrement(); i < tasks && failure.get() == null; i = next.getAndIncrement()) {
                    progress.throwIfCancelled();
                    task.accept(i);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<Thread> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(count, tasks); i++) {
            helpers.add(start(loop));
        }
        loop.run();
        helpers.forEach(Workers::await);
        if (failure.get() instanceof Error error) {
            throw error;
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
    }

    public void runBoth(Runnable one, Runnable other) {
        run(2, task -> (task == 0 ? one : other).run());
    }

    public static Thread start(Runnable job) {
        Thread thread = new Thread(job, "offbox-load");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static void await(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
