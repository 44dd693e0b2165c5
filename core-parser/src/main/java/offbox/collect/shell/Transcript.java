package offbox.collect.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Hands on what a program prints, line by line, and keeps the last lines to explain a failure with. */
final class Transcript {
    /** The last news of all. */
    static final String CLOSED = "closed";

    private static final int KEPT_LINES = 30;
    private static final int LONGEST_LINE = 1 << 16;

    private final Deque<String> recent = new ArrayDeque<>();
    private final BlockingQueue<String> news = new LinkedBlockingQueue<>();
    private final Consumer<String> listener;
    private final String marker;

    /** What follows {@code marker} in a line is news, and no output. */
    Transcript(InputStream source, String marker, Consumer<String> listener) {
        this.listener = listener;
        this.marker = marker;
        Thread reader = new Thread(() -> read(source), "offbox-transcript");
        reader.setDaemon(true);
        reader.start();
    }

    /** The next news, before which all output has been handed on; empty if there is none in that time. */
    String awaitNews(Duration patience) {
        try {
            return Objects.requireNonNullElse(news.poll(patience.toMillis(), TimeUnit.MILLISECONDS), "");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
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
                // A long line is never cut inside the marker.
                if (next == '\n' || (line.size() >= LONGEST_LINE && mayCut(line))) {
                    take(line);
                }
            }
        } catch (IOException closedByUs) {
            // Whoever ended the program reports why.
        }
        if (line.size() > 0) {
            take(line);
        }
        news.add(CLOSED);
    }

    private boolean mayCut(ByteArrayOutputStream line) {
        return line.size() >= 2 * LONGEST_LINE
                || line.toString(ISO_8859_1).indexOf(marker.charAt(0), line.size() - 2 * marker.length()) < 0;
    }

    private void take(ByteArrayOutputStream bytes) {
        String line = bytes.toString(UTF_8).stripTrailing();
        bytes.reset();
        int at = line.indexOf(marker);
        if (at != 0) {
            add(at < 0 ? line : line.substring(0, at));
        }
        if (at >= 0) {
            news.add(line.substring(at + marker.length()));
        }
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
