package offbox.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import offbox.viewer.jobs.Idle;

/** Times actions on the UI thread until every visible pane has laid out and painted their outcome. */
final class Stopwatch {
    private static final long PROBE_INTERVAL = 1_000_000;
    /** Long enough for the frame that follows a change to be rendered, as it is between a user's actions. */
    private static final long REST = 40_000_000;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long uiThread = onUi(() -> Thread.currentThread().getId());
    private long longestWait;
    private long longestWork;

    static <T> T onUi(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }

    static void printHeading() {
        System.out.printf(
                "%-46s %23s %15s %15s%n", "milliseconds", "until all is painted", "UI thread CPU", "longest stall");
        System.out.printf(
                "%-46s %7s %7s %7s %7s %7s %7s %7s%n", "", "first", "median", "max", "median", "max", "wall", "CPU");
    }

    /** Runs an action for 0 to {@code repeats}. The first run counts for the stall, but not for the median and maximum. */
    void measure(String name, int repeats, IntConsumer action) {
        long[] latencies = new long[repeats + 1];
        long[] costs = new long[repeats + 1];
        longestWait = 0;
        longestWork = 0;
        for (int run = 0; run <= repeats; run++) {
            int step = run;
            long cpu = threads.getThreadCpuTime(uiThread);
            long start = System.nanoTime();
            settleAfter(() -> action.accept(step));
            latencies[run] = System.nanoTime() - start;
            for (long end = System.nanoTime() + REST; System.nanoTime() < end; ) {
                LockSupport.parkNanos(4 * PROBE_INTERVAL);
                probe(() -> true);
            }
            costs[run] = threads.getThreadCpuTime(uiThread) - cpu;
        }
        long first = latencies[0];
        Arrays.sort(latencies, 1, repeats + 1);
        Arrays.sort(costs, 1, repeats + 1);
        int middle = (repeats + 1) / 2;
        System.out.printf("%-46s", name);
        for (long nanos : new long[] {
            first, latencies[middle], latencies[repeats], costs[middle], costs[repeats], longestWait, longestWork
        }) {
            System.out.printf(Locale.ROOT, " %7.1f", nanos / 1e6);
        }
        System.out.println();
    }

    void settleAfter(Runnable action) {
        probe(() -> {
            action.run();
            return true;
        });
        while (!probe(() -> Idle.layOutAndCheck())) {
            LockSupport.parkNanos(PROBE_INTERVAL);
        }
    }

    /** How long the UI thread takes to answer is how long a user's event would have waited. */
    private boolean probe(Supplier<Boolean> work) {
        long cpu = threads.getThreadCpuTime(uiThread);
        long start = System.nanoTime();
        boolean result = onUi(work);
        longestWait = Math.max(longestWait, System.nanoTime() - start);
        longestWork = Math.max(longestWork, threads.getThreadCpuTime(uiThread) - cpu);
        return result;
    }
}
