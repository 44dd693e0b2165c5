package offbox.load.waiting;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import offbox.profile.Profile;

/**
 * The side records that tell when threads ran: switches, births and deaths. A thread is an index into
 * {@link Profile#threads()}.
 */
public final class ContextSwitches {
    private static final int OUT = 1;
    private static final int PREEMPTED = 2;
    private static final int FLAG_BITS = 2;

    final Moments births = new Moments();
    final Moments deaths = new Moments();

    private final Moments switches = new Moments();
    private final IntArrayList cpusAndFlags = new IntArrayList();

    /** A SWITCH or SWITCH_CPU_WIDE record. They must come in time order. */
    public void add(long time, int thread, int cpu, boolean out, boolean preempted) {
        switches.add(time, thread);
        cpusAndFlags.add(cpu << FLAG_BITS | (out ? OUT : 0) | (preempted ? PREEMPTED : 0));
    }

    /** A thread began during the recording. In any order. */
    public void forked(long time, int thread) {
        births.add(time, thread);
    }

    /** In any order. */
    public void exited(long time, int thread) {
        deaths.add(time, thread);
    }

    int size() {
        return cpusAndFlags.size();
    }

    long time(int row) {
        return switches.times.getLong(row);
    }

    int thread(int row) {
        return switches.threads.getInt(row);
    }

    int cpu(int row) {
        return cpusAndFlags.getInt(row) >> FLAG_BITS;
    }

    boolean isOut(int row) {
        return (cpusAndFlags.getInt(row) & OUT) != 0;
    }

    boolean isPreemption(int row) {
        return (cpusAndFlags.getInt(row) & PREEMPTED) != 0;
    }

    static final class Moments {
        private final LongArrayList times = new LongArrayList();
        private final IntArrayList threads = new IntArrayList();

        private void add(long time, int thread) {
            times.add(time);
            threads.add(thread);
        }

        long[] byTask(Tasks tasks, long otherwise) {
            long[] byTask = new long[tasks.count()];
            Arrays.fill(byTask, otherwise);
            for (int i = 0; i < times.size(); i++) {
                byTask[tasks.of(threads.getInt(i))] = times.getLong(i);
            }
            return byTask;
        }
    }
}
