package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.profile.RecordedThread;

/** The threads of the text, numbered as they are met. Where perf printed no pid, a thread counts as its own process. */
final class ScriptThreads {
    private static final class Task {
        final int number;
        final int tid;
        int pid = ScriptHeading.NO_PID;
        final Map<String, Integer> threadOfName = new HashMap<>();
        byte[] lastName = {};
        int lastThread = -1;

        Task(int number, int tid) {
            this.number = number;
            this.tid = tid;
        }
    }

    private record Named(Task task, String name) {}

    private final Int2ObjectOpenHashMap<Task> taskOfTid = new Int2ObjectOpenHashMap<>();
    private final List<Named> threads = new ArrayList<>();
    private int tasks;

    int indexOf(ScriptHeading heading, byte[] line) {
        Task task = task(heading.pid, heading.tid);
        if (task.lastThread < 0
                || !Arrays.equals(task.lastName, 0, task.lastName.length, line, heading.nameStart, heading.nameEnd)) {
            task.lastName = Arrays.copyOfRange(line, heading.nameStart, heading.nameEnd);
            task.lastThread = task.threadOfName.computeIfAbsent(new String(task.lastName, UTF_8), name -> {
                threads.add(new Named(task, name));
                return threads.size() - 1;
            });
        }
        return task.lastThread;
    }

    private Task task(int pid, int tid) {
        Task task = taskOfTid.get(tid);
        if (task == null) {
            task = new Task(tasks++, tid);
            taskOfTid.put(tid, task);
        }
        task.pid = pid == ScriptHeading.NO_PID ? task.pid : pid;
        return task;
    }

    void learnPid(int pid, int tid) {
        task(pid, tid);
    }

    /** A thread begins, though its tid may have been used before. Returns its task. */
    int fork(int pid, int tid) {
        taskOfTid.remove(tid);
        return task(pid, tid).number;
    }

    /** The thread that last had this tid, or -1 if none was listed. */
    int lastWith(int tid) {
        Task task = taskOfTid.get(tid);
        return task == null ? -1 : task.lastThread;
    }

    /** Whether there are several threads, of which the text does not say which share a process. */
    boolean lacksPids() {
        return tasks > 1
                && threads.stream()
                        .anyMatch(thread -> thread.task().pid == ScriptHeading.NO_PID && thread.task().tid > 0);
    }

    List<RecordedThread> toList(String machine) {
        List<RecordedThread> list = new ArrayList<>();
        for (Named thread : threads) {
            Task task = thread.task();
            int pid = task.pid == ScriptHeading.NO_PID ? task.tid : task.pid;
            int main = lastWith(pid);
            list.add(new RecordedThread(
                    task.number,
                    pid,
                    task.tid,
                    thread.name(),
                    threads.get(main < 0 ? task.lastThread : main).name(),
                    machine));
        }
        return list;
    }
}
