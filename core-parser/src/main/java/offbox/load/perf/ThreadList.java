package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;
import offbox.arch.Architecture;
import offbox.process.ProcessHistory;
import offbox.process.ThreadName;
import offbox.profile.RecordedThread;
import org.jspecify.annotations.Nullable;

/** The threads of a profile: those that something was recorded of, numbered in the order that they are met. */
final class ThreadList {
    private static final int RECENT = 1 << 10;

    private final ProcessHistory history;
    private final String abi;
    private final String compatAbi;
    private final List<RecordedThread> threads = new ArrayList<>();
    private final IdentityHashMap<ThreadName, Integer> named = new IdentityHashMap<>();
    /** By task, the name that it was last met under, and the index of that. */
    private final @Nullable ThreadName[] lastNames;

    private final int[] lastIndexes;
    private final Int2IntOpenHashMap indexOfTask = new Int2IntOpenHashMap();
    private final Long2IntOpenHashMap unnamed = new Long2IntOpenHashMap();

    // By the low bits of a tid: one that was met under its last name, when that was, and the index of that.
    private final int[] recentIds = new int[RECENT];
    private final long[] settledAfter = new long[RECENT];
    private final int[] recentIndexes = new int[RECENT];

    ThreadList(ScanResult scanned) {
        Arrays.fill(settledAfter, Long.MAX_VALUE);
        history = scanned.history();
        lastNames = new ThreadName[history.taskCount()];
        lastIndexes = new int[lastNames.length];
        Architecture arch = scanned.catalog().architecture();
        String machine = scanned.info().arch();
        abi = machine == null ? "" : machine;
        compatAbi = arch == null || arch.compat() == arch ? abi : arch.compat().name();
    }

    int indexOf(int pid, int tid, long time) {
        int slot = tid & (RECENT - 1);
        return recentIds[slot] == tid && time > settledAfter[slot] ? recentIndexes[slot] : lookUp(pid, tid, time, slot);
    }

    private int lookUp(int pid, int tid, long time, int slot) {
        ThreadName name = history.threadAt(tid, time);
        if (name == null) {
            return indexOfUnnamed(pid, tid, time);
        }
        if (lastNames[name.task()] != name) {
            lastNames[name.task()] = name;
            lastIndexes[name.task()] = indexOf(name, pid, tid);
        }
        if (name == history.threadAt(tid, Long.MAX_VALUE)) {
            recentIds[slot] = tid;
            settledAfter[slot] = time;
            recentIndexes[slot] = lastIndexes[name.task()];
        }
        return lastIndexes[name.task()];
    }

    private int indexOf(ThreadName name, int pid, int tid) {
        Integer index = named.get(name);
        if (index == null) {
            index = add(name.task(), pid, tid, name.name(), name);
            named.put(name, index);
            indexOfTask.putIfAbsent(name.task(), index.intValue());
        }
        return index;
    }

    /** For records that are not met in time order: it lists no further name of a thread. */
    int indexUnderAnyName(int pid, int tid, long time) {
        ThreadName name = history.threadAt(tid, time);
        boolean listed = name != null && !named.containsKey(name) && indexOfTask.containsKey(name.task());
        return name != null && listed ? indexOfTask.get(name.task()) : indexOf(pid, tid, time);
    }

    /** Hands over the thread's index under any of its names, if something was recorded of it. */
    void ifListed(int tid, long time, IntConsumer action) {
        ThreadName name = history.threadAt(tid, time);
        if (name != null && indexOfTask.containsKey(name.task())) {
            action.accept(indexOfTask.get(name.task()));
        }
    }

    private int indexOfUnnamed(int pid, int tid, long time) {
        long key = (long) pid << 32 | (tid & 0xffffffffL);
        if (!unnamed.containsKey(key)) {
            int task = history.taskCount() + unnamed.size();
            String name = ProcessHistory.unnamed(tid);
            ThreadName main = history.threadAt(pid, time);
            if (main == null) {
                threads.add(new RecordedThread(task, pid, tid, name, ProcessHistory.unnamed(pid), abi));
            } else {
                add(task, pid, tid, name, main);
            }
            unnamed.put(key, threads.size() - 1);
        }
        return unnamed.get(key);
    }

    private int add(int task, int pid, int tid, String name, ThreadName ofProcess) {
        threads.add(new RecordedThread(
                task,
                pid,
                tid,
                orPlaceholder(name, tid),
                orPlaceholder(ofProcess.processName(), pid),
                ofProcess.is32Bit() ? compatAbi : abi));
        return threads.size() - 1;
    }

    List<RecordedThread> threads() {
        IntOpenHashSet pids = new IntOpenHashSet();
        for (RecordedThread thread : threads) {
            pids.add(thread.pid());
        }
        List<RecordedThread> related = new ArrayList<>(threads);
        named.forEach(
                (name, index) -> related.set(index, threads.get(index).withParent(name.ancestor(pids::contains))));
        return related;
    }

    /** A thread may call itself "". */
    private static String orPlaceholder(String name, int tid) {
        return name.isBlank() ? ProcessHistory.unnamed(tid) : name;
    }
}
