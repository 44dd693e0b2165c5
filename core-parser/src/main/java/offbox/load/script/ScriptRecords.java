package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.load.waiting.ContextSwitches;
import offbox.profile.Loss;
import offbox.profile.RecordedThread;

/** The side records that perf script prints when asked: switches, births, deaths and losses. */
final class ScriptRecords {
    private static final Pattern TASK = Pattern.compile("PERF_RECORD_(FORK|EXIT)\\((\\d{1,9}):(\\d{1,9})\\).*");
    private static final Pattern COMM = Pattern.compile("PERF_RECORD_COMM.*:(\\d{1,9})/(\\d{1,9})");
    private static final Pattern LOST = Pattern.compile("PERF_RECORD_LOST lost (\\d{1,12})");

    final ContextSwitches switches = new ContextSwitches();
    final List<Loss> losses = new ArrayList<>();

    private final ScriptThreads threads;
    private final Int2LongOpenHashMap birthOfTask = new Int2LongOpenHashMap();
    private long lastSwitch = -1;

    ScriptRecords(ScriptThreads threads) {
        this.threads = threads;
    }

    void add(ScriptHeading heading, byte[] line, int end) {
        String record = new String(line, heading.rest, end - heading.rest, UTF_8);
        if (record.startsWith("PERF_RECORD_SWITCH")) {
            boolean out = record.contains(" OUT");
            if ((out || record.contains(" IN")) && heading.time >= lastSwitch && heading.time >= 0) {
                lastSwitch = heading.time;
                switches.add(
                        heading.time, threads.indexOf(heading, line), heading.cpu, out, record.contains(" preempt"));
            }
            return;
        }
        Matcher task = TASK.matcher(record);
        Matcher name = COMM.matcher(record);
        Matcher lost = LOST.matcher(record);
        if (task.matches()) {
            addTask(
                    task.group(1).equals("FORK"),
                    Integer.parseInt(task.group(2)),
                    Integer.parseInt(task.group(3)),
                    heading.time);
        } else if (name.matches()) {
            threads.learnPid(Integer.parseInt(name.group(1)), Integer.parseInt(name.group(2)));
        } else if (lost.matches() && heading.time >= 0) {
            losses.add(
                    new Loss(heading.time, heading.cpu, threads.indexOf(heading, line), Long.parseLong(lost.group(1))));
        }
    }

    private void addTask(boolean born, int pid, int tid, long time) {
        if (born) {
            int task = threads.fork(pid, tid);
            // perf makes up records without a time for the threads that ran before it did.
            if (time > 0) {
                birthOfTask.put(task, time);
            }
        } else if (time > 0 && threads.lastWith(tid) >= 0) {
            switches.exited(time, threads.lastWith(tid));
        }
    }

    boolean anySwitches() {
        return lastSwitch >= 0;
    }

    /** A thread is listed only after its birth, when something is seen of it. */
    void finish(List<RecordedThread> listed) {
        losses.sort(Comparator.comparingLong(Loss::timeNanos));
        for (int thread = 0; thread < listed.size(); thread++) {
            if (birthOfTask.containsKey(listed.get(thread).task())) {
                switches.forked(birthOfTask.get(listed.get(thread).task()), thread);
            }
        }
    }
}
