package offbox.viewer.jobs;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/**
 * Background work of which only the newest request counts. One runs at a time; requests that were overtaken while they
 * waited never run, and one that is overtaken while it runs stops at its next {@link Cancellation#check}. Use it from
 * the UI thread.
 */
public final class LatestJob {
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private @Nullable Runnable waiting;
    private final AtomicLong newest = new AtomicLong();

    public <T> void submit(Callable<T> work, Consumer<T> onResult) {
        submit(work, onResult, BackgroundWork::report);
    }

    public <T> void submit(Callable<T> work, Consumer<T> onResult, Consumer<Throwable> onFailure) {
        long ticket = newest.incrementAndGet();
        waiting = () -> BackgroundWork.run(
                () -> Cancellation.run(() -> ticket != newest.get(), work),
                result -> finish(ticket, () -> onResult.accept(result)),
                failure -> finish(ticket, () -> onFailure.accept(failure)));
        if (!busy.get()) {
            startWaiting();
        }
    }

    /** No result of an earlier request will be delivered. */
    public void cancel() {
        newest.incrementAndGet();
        waiting = null;
    }

    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    private void finish(long ticket, Runnable delivery) {
        startWaiting();
        if (ticket == newest.get()) {
            delivery.run();
        }
    }

    private void startWaiting() {
        Runnable next = waiting;
        waiting = null;
        busy.set(next != null);
        if (next != null) {
            next.run();
        }
    }
}
