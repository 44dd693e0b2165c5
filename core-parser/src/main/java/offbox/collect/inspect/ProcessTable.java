package offbox.collect.inspect;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import offbox.collect.shell.Shell;
import org.jspecify.annotations.Nullable;

/** The processes of a machine at one moment, without those that have ended. */
public final class ProcessTable {
    private static final String SCRIPT =
            "for stat in /proc/[0-9]*/stat; do IFS= read -r line <\"$stat\" && printf '%s\\n' \"$line\"; done";

    /** The fields of /proc/PID/stat: pid, name, state, parent, flags, user and system time, threads, start. */
    private static final Pattern STAT = Pattern.compile(
            "(\\d+) \\((.*)\\) (\\S) (\\d+)(?: \\S+){4} (\\d+)(?: \\S+){4} (\\d+) (\\d+)(?: \\S+){4} (\\d+) \\S+ (\\d+) .*");

    private static final long KERNEL_THREAD = 0x200000;

    private final Map<Integer, Entry> byPid = new TreeMap<>();

    /**
     * One process.
     *
     * @param cpuTicks the CPU time that it has used, in hundredths of a second
     * @param startTicks when it started; a later process with the same id has another
     */
    public record Entry(int pid, String name, int parent, long cpuTicks, long startTicks, boolean inKernel) {
        /** For messages: "server (4211)". */
        public String label() {
            return name + " (" + pid + ")";
        }
    }

    ProcessTable(String statLines) {
        for (String line : statLines.lines().toList()) {
            Matcher stat = STAT.matcher(line);
            // A process whose first thread has ended counts as a zombie while its other threads run.
            if (stat.matches() && !(stat.group(3).equals("Z") && Integer.parseInt(stat.group(8)) <= 1)) {
                int pid = Integer.parseInt(stat.group(1));
                byPid.put(
                        pid,
                        new Entry(
                                pid,
                                stat.group(2),
                                Integer.parseInt(stat.group(4)),
                                Long.parseLong(stat.group(6)) + Long.parseLong(stat.group(7)),
                                Long.parseLong(stat.group(9)),
                                (Long.parseLong(stat.group(5)) & KERNEL_THREAD) != 0));
            }
        }
    }

    public static ProcessTable of(Shell shell) throws IOException {
        return new ProcessTable(shell.output(SCRIPT));
    }

    public List<Entry> all() {
        return List.copyOf(byPid.values());
    }

    public @Nullable Entry get(int pid) {
        return byPid.get(pid);
    }

    /** Those of an earlier table's entries that still run. */
    public List<Entry> stillRunning(Collection<Entry> earlier) {
        return earlier.stream()
                .filter(entry -> {
                    Entry now = byPid.get(entry.pid());
                    return now != null && now.startTicks() == entry.startTicks();
                })
                .toList();
    }

    /** These processes and all that descend from them, parents first, but for one process and its own descendants. */
    public List<Entry> family(Collection<Integer> roots, int except) {
        Map<Integer, List<Entry>> children = byPid.values().stream().collect(Collectors.groupingBy(Entry::parent));
        Set<Entry> family = new LinkedHashSet<>();
        Deque<Entry> waiting = new ArrayDeque<>();
        roots.stream().filter(byPid::containsKey).map(byPid::get).forEach(waiting::add);
        while (!waiting.isEmpty()) {
            Entry next = waiting.remove();
            if (family.add(next)) {
                children.getOrDefault(next.pid(), List.of()).stream()
                        .filter(child -> child.pid() != except)
                        .forEach(waiting::add);
            }
        }
        return List.copyOf(family);
    }
}
