package offbox.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Scene;
import offbox.viewer.jobs.BackgroundWork;

/**
 * Times actions on the UI thread until the frame in which every visible pane has laid out and painted their outcome.
 * Meanwhile it keeps asking the UI thread for an answer, as a user's events would.
 */
final class Stopwatch {
    private static final long PROBE_INTERVAL = 8_000_000;
    /** Long enough for the last frame to be rendered, as it is between a user's actions. */
    private static final long REST = 60_000_000;

    private static final String ROW = "%-36s %7s %7s %7s   %7s   %7s %7s   %7s %7s%n";

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long uiThread = onUi(() -> Thread.currentThread().getId());
    private final Map<Long, Long> workerTimes = new HashMap<>();
    private volatile boolean waiting;
    private volatile long settledAt;
    private long lastProbeCpu;
    private long longestWait;
    private long longestWork;

    Stopwatch(Scene scene) {
        Runnable afterLayout = () -> {
            if (waiting && BackgroundWork.isIdle() && !scene.getRoot().isNeedsLayout()) {
                settledAt = System.nanoTime();
                waiting = false;
            } else if (waiting) {
                Platform.requestNextPulse();
            }
        };
        Platform.runLater(() -> scene.addPostLayoutPulseListener(afterLayout));
    }

    static <T> T onUi(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }

    static void printHeading() {
        System.out.printf(
                "%-36s %23s   %7s   %15s   %15s%n",
                "milliseconds", "until all is painted", "workers", "UI thread's CPU", "longest stall");
        System.out.printf(ROW, "", "first", "median", "max", "CPU", "median", "max", "wall", "CPU");
    }

    /** Runs an action for 0 to {@code repeats}. The first run counts for the stall, but not for medians and maxima. */
    void measure(String name, int repeats, IntConsumer action) {
        long[] latencies = new long[repeats + 1];
        long[] uiCosts = new long[repeats + 1];
        long[] workerCosts = new long[repeats + 1];
        probe(() -> {});
        workerTimeSinceLastAsked();
        longestWait = 0;
        longestWork = 0;
        for (int run = 0; run <= repeats; run++) {
            int step = run;
            long cpu = threads.getThreadCpuTime(uiThread);
            long start = System.nanoTime();
            settleAfter(() -> action.accept(step));
            latencies[run] = settledAt - start;
            uiCosts[run] = threads.getThreadCpuTime(uiThread) - cpu;
            workerCosts[run] = workerTimeSinceLastAsked();
        }
        long first = latencies[0];
        for (long[] series : new long[][] {latencies, uiCosts, workerCosts}) {
            Arrays.sort(series, 1, repeats + 1);
        }
        int middle = (repeats + 1) / 2;
        System.out.printf(
                ROW,
                name,
                millis(first),
                millis(latencies[middle]),
                millis(latencies[repeats]),
                millis(workerCosts[middle]),
                millis(uiCosts[middle]),
                millis(uiCosts[repeats]),
                millis(longestWait),
                millis(longestWork));
    }

    void settleAfter(Runnable action) {
        probe(() -> {
            action.run();
            waiting = true;
            Platform.requestNextPulse();
        });
        while (waiting || System.nanoTime() < settledAt + REST) {
            LockSupport.parkNanos(PROBE_INTERVAL);
            probe(() -> {});
        }
    }

    private void probe(Runnable work) {
        long start = System.nanoTime();
        long cpu = onUi(() -> {
            work.run();
            return threads.getCurrentThreadCpuTime();
        });
        longestWait = Math.max(longestWait, System.nanoTime() - start);
        longestWork = Math.max(longestWork, cpu - lastProbeCpu);
        lastProbeCpu = cpu;
    }

    /** Of the window's background threads together. Unlike the time on the clock, other programs hardly change it. */
    private long workerTimeSinceLastAsked() {
        long sum = 0;
        for (var thread : threads.getThreadInfo(threads.getAllThreadIds())) {
            if (thread != null && thread.getThreadName().startsWith("offbox-")) {
                long now = threads.getThreadCpuTime(thread.getThreadId());
                Long before = workerTimes.put(thread.getThreadId(), now);
                sum += Math.max(0, now - (before == null ? 0 : before));
            }
        }
        return sum;
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.1f", nanos / 1e6);
    }
}
