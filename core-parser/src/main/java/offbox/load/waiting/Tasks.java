package offbox.load.waiting;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.profile.RecordedThread;

/** The kernel's threads, numbered from 0 across all their names, and how long each lived. */
final class Tasks {
    static final long BEFORE_RECORDING = Long.MIN_VALUE;
    static final long AFTER_RECORDING = Long.MAX_VALUE;

    private final List<RecordedThread> threads;
    private final int[] taskOfThread;
    private final int count;
    private final long[] births;
    private final long[] deaths;

    Tasks(List<RecordedThread> threads, ContextSwitches records) {
        this.threads = threads;
        taskOfThread = new int[threads.size()];
        Map<Integer, Integer> numbers = new HashMap<>();
        for (int thread = 0; thread < threads.size(); thread++) {
            Integer known = numbers.putIfAbsent(threads.get(thread).task(), numbers.size());
            taskOfThread[thread] = known != null ? known : numbers.size() - 1;
        }
        count = numbers.size();
        births = records.births.byTask(this, BEFORE_RECORDING);
        deaths = records.deaths.byTask(this, AFTER_RECORDING);
    }

    int count() {
        return count;
    }

    int of(int thread) {
        return taskOfThread[thread];
    }

    /** Tid 0 stands for every CPU's idle task, and -1 for any thread that is nearly gone. */
    boolean isOneThread(int thread) {
        return threads.get(thread).tid() > 0;
    }

    long birth(int task) {
        return births[task];
    }

    long death(int task) {
        return deaths[task];
    }
}
