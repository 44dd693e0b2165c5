package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.profile.RecordedThread;
import org.jspecify.annotations.Nullable;

/** A recording's threads under their groups, their processes and those processes' parents, before any is folded. */
final class TrackTree {
    /** A longer line of ancestors is cut. So is a circle, which a reused pid can make. */
    private static final int MOST_GENERATIONS = 64;

    /** The workers of a pool are often numbered. */
    private static final Pattern NUMBER_AT_END = Pattern.compile("(?<=\\D)\\d+$");

    /** A thread, a group or a process. A process with a single thread is that thread. */
    static final class Branch {
        final Track.Kind kind;
        final String name;
        final int id;

        /** Its entries among the profile's threads, without those of child processes. */
        final List<Integer> entries;

        final List<Branch> children = new ArrayList<>();
        private long cost;

        private Branch(Track.Kind kind, String name, int id, List<Integer> entries) {
            this.kind = kind;
            this.name = name;
            this.id = id;
            this.entries = entries;
        }

        /** With those of all descendants. */
        Set<Integer> allEntries() {
            Set<Integer> all = new LinkedHashSet<>(entries);
            children.forEach(child -> all.addAll(child.allEntries()));
            return all;
        }
    }

    final List<Branch> roots = new ArrayList<>();
    final int processCount;
    private final List<RecordedThread> threads;

    /** @param costs of each of the profile's threads, to put the costliest first; null to go by number */
    TrackTree(TimelineCounts counts, long @Nullable [] costs, boolean nestsProcesses) {
        threads = counts.profile.threads();
        List<Integer> recorded = IntStream.range(0, threads.size())
                .filter(entry -> counts.rowsOfThread[entry] > 0)
                .boxed()
                .toList();
        Map<Integer, Branch> processes = new TreeMap<>();
        by(recorded, RecordedThread::pid).forEach((pid, entries) -> processes.put(pid, process(entries)));
        processCount = processes.size();
        for (Branch process : processes.values()) {
            Branch parent =
                    nestsProcesses && hasFirstAncestor(process, processes) ? parentOf(process, processes) : null;
            (parent == null ? roots : parent.children).add(process);
        }
        order(roots, costs);
    }

    private Branch process(List<Integer> entries) {
        Map<Integer, List<Integer>> tasks = by(entries, RecordedThread::task);
        if (tasks.size() == 1) {
            return thread(entries);
        }
        Branch process = new Branch(
                Track.Kind.PROCESS, last(entries).processName(), last(entries).pid(), entries);
        Map<String, List<Branch>> byName = tasks.values().stream()
                .map(this::thread)
                .collect(Collectors.groupingBy(
                        thread -> NUMBER_AT_END.matcher(thread.name).replaceFirst("*"),
                        LinkedHashMap::new,
                        Collectors.toList()));
        byName.forEach((pattern, alike) -> {
            // A group of all its threads would only repeat the process.
            if (alike.size() == 1 || byName.size() == 1) {
                process.children.addAll(alike);
            } else {
                process.children.add(group(pattern, process.id, alike));
            }
        });
        return process;
    }

    private static Branch group(String pattern, int pid, List<Branch> members) {
        String name = members.get(0).name;
        boolean same = members.stream().allMatch(member -> member.name.equals(name));
        Branch group = new Branch(
                Track.Kind.GROUP,
                same ? name : pattern,
                pid,
                members.stream().flatMap(member -> member.entries.stream()).toList());
        group.children.addAll(members);
        return group;
    }

    private Branch thread(List<Integer> entries) {
        return new Branch(Track.Kind.THREAD, last(entries).name(), last(entries).tid(), entries);
    }

    private @Nullable Branch parentOf(Branch process, Map<Integer, Branch> processes) {
        int parent = last(process.entries).parentPid();
        return parent == RecordedThread.NO_PARENT ? null : processes.get(parent);
    }

    private boolean hasFirstAncestor(Branch process, Map<Integer, Branch> processes) {
        Branch ancestor = process;
        for (int generation = 0; ancestor != null && generation < MOST_GENERATIONS; generation++) {
            ancestor = parentOf(ancestor, processes);
        }
        return ancestor == null;
    }

    private void order(List<Branch> siblings, long @Nullable [] costs) {
        for (Branch branch : siblings) {
            order(branch.children, costs);
            branch.cost = costs == null
                    ? 0
                    : branch.allEntries().stream()
                            .mapToLong(entry -> costs[entry])
                            .sum();
        }
        siblings.sort(Comparator.<Branch>comparingLong(branch -> -branch.cost)
                .thenComparingInt(branch -> threads.get(branch.entries.get(0)).tid()));
    }

    private Map<Integer, List<Integer>> by(List<Integer> entries, ToIntFunction<RecordedThread> key) {
        return entries.stream()
                .collect(Collectors.groupingBy(
                        entry -> key.applyAsInt(threads.get(entry)), TreeMap::new, Collectors.toList()));
    }

    private RecordedThread last(List<Integer> entries) {
        return threads.get(entries.get(entries.size() - 1));
    }
}
