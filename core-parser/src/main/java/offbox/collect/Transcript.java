package offbox.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands on what a program prints, line by line, and keeps the last lines to explain a failure with. */
final class Transcript {
    private static final int KEPT_LINES = 30;
    private static final int LONGEST_LINE = 1 << 16;

    private final Deque<String> recent = new ArrayDeque<>();
    private final Semaphore pauses = new Semaphore(0);
    private final Consumer<String> listener;
    private final @Nullable String marker;

    /** A line that ends in {@code marker} shows that all before it has arrived. */
    Transcript(InputStream source, @Nullable String marker, Consumer<String> listener) {
        this.listener = listener;
        this.marker = marker;
        Thread reader = new Thread(() -> read(source), "offbox-transcript");
        reader.setDaemon(true);
        reader.start();
    }

    /** Waits for the marker or the end. A daemon that the program left behind can keep the end from coming. */
    void catchUp(Duration patience) {
        try {
            boolean unused = pauses.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized String recent() {
        return String.join("\n", recent).strip();
    }

    synchronized void forget() {
        recent.clear();
    }

    private void read(InputStream source) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (InputStream in = new BufferedInputStream(source)) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next != '\n') {
                    line.write(next);
                }
                if (next == '\n' || line.size() == LONGEST_LINE) {
                    take(line);
                }
            }
        } catch (IOException closedByUs) {
            // Whoever ended the program reports why.
        }
        if (line.size() > 0) {
            take(line);
        }
        pauses.release(Integer.MAX_VALUE / 2);
    }

    private void take(ByteArrayOutputStream bytes) {
        String line = bytes.toString(UTF_8).stripTrailing();
        bytes.reset();
        if (marker == null || !line.endsWith(marker)) {
            add(line);
            return;
        }
        if (line.length() > marker.length()) {
            add(line.substring(0, line.length() - marker.length()));
        }
        pauses.release();
    }

    private void add(String line) {
        synchronized (this) {
            if (recent.size() == KEPT_LINES) {
                recent.removeFirst();
            }
            recent.addLast(line);
        }
        listener.accept(line);
    }
}
