package offbox.viewer.timeline;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import offbox.analysis.query.Filter;
import offbox.analysis.query.ThreadFilter;
import offbox.profile.RecordedThread;

/**
 * One line of the timeline, and the filters that keep or exclude it.
 *
 * @param id a pid, tid or CPU number
 * @param threads the threads that it shows, under each of their names; empty for a CPU and for everything
 * @param nested it stands under its process
 */
record Track(Kind kind, String name, int id, List<RecordedThread> threads, boolean nested) {
    enum Kind {
        EVERYTHING,
        PROCESS,
        THREAD,
        CPU
    }

    /** Whether it adds up other tracks. */
    boolean isSum() {
        return kind == Kind.EVERYTHING || kind == Kind.PROCESS;
    }

    String title() {
        return switch (kind) {
            case PROCESS -> name + " (pid " + id + ")";
            case THREAD -> name + " (tid " + id + ")";
            case EVERYTHING, CPU -> name;
        };
    }

    /** Whether the filter lets any of it through. */
    boolean passes(Filter filter) {
        return switch (kind) {
            case EVERYTHING -> true;
            case PROCESS, THREAD -> threads.stream().anyMatch(filter.threads()::keeps);
            case CPU -> filter.cpus().isEmpty() || filter.cpus().contains(id);
        };
    }

    /** Whether the filter asks for it by number. */
    boolean isChosenIn(Filter filter) {
        return switch (kind) {
            case EVERYTHING -> false;
            case PROCESS -> filter.threads().pids().contains(id);
            case THREAD -> filter.threads().tids().contains(id);
            case CPU -> filter.cpus().contains(id);
        };
    }

    /** What the filter lets through of this track. */
    Filter narrow(Filter filter) {
        return switch (kind) {
            case EVERYTHING -> filter;
            case PROCESS -> filter.withThreads(filter.threads().withPids(Set.of(id)));
            case THREAD -> filter.withThreads(filter.threads().withTids(Set.of(id)));
            case CPU -> filter.withCpus(Set.of(id));
        };
    }

    Filter keepOnly(Filter filter) {
        return kind == Kind.CPU
                ? narrow(filter)
                : narrow(kind == Kind.EVERYTHING ? keepAll(filter) : filter.withThreads(ThreadFilter.ALL));
    }

    /** Keeps this track besides those that are kept now. */
    Filter keepAlso(Filter filter, List<RecordedThread> allThreads) {
        if (kind == Kind.EVERYTHING) {
            return keepAll(filter);
        }
        if (kind == Kind.CPU) {
            Set<Integer> cpus = new HashSet<>(filter.cpus());
            cpus.add(id);
            return filter.withCpus(cpus);
        }
        ThreadFilter now = filter.threads();
        if (now.equals(ThreadFilter.ALL)) {
            return keepOnly(filter);
        }
        if (now.pids().isEmpty() && now.tids().isEmpty() && now.comms().isEmpty()) {
            ThreadFilter readmitted = readmit(now);
            if (threads.stream().allMatch(readmitted::keeps)) {
                return filter.withThreads(readmitted);
            }
        }
        if (kind == Kind.PROCESS && now.equals(ThreadFilter.ALL.withPids(now.pids()))) {
            Set<Integer> pids = new HashSet<>(now.pids());
            pids.add(id);
            return filter.withThreads(now.withPids(pids));
        }
        // The sets of a thread filter intersect, so a mix of processes and threads has to be spelled as threads.
        Set<Integer> tids = new HashSet<>();
        allThreads.stream().filter(now::keeps).forEach(thread -> tids.add(thread.tid()));
        threads.forEach(thread -> tids.add(thread.tid()));
        return filter.withThreads(ThreadFilter.ALL.withTids(tids));
    }

    /** The last CPU cannot be excluded, because an empty set means all. */
    Filter exclude(Filter filter, Set<Integer> allCpus) {
        ThreadFilter now = filter.threads();
        return switch (kind) {
            case EVERYTHING -> filter;
            case PROCESS ->
                filter.withThreads(
                        now.pids().size() > 1 && isChosenIn(filter)
                                ? now.withPids(without(now.pids()))
                                : now.excludingProcess(id));
            case THREAD ->
                filter.withThreads(
                        now.tids().size() > 1 && isChosenIn(filter)
                                ? now.withTids(without(now.tids()))
                                : now.excludingThread(id));
            case CPU -> {
                Set<Integer> others = without(filter.cpus().isEmpty() ? allCpus : filter.cpus());
                yield others.isEmpty() ? filter : filter.withCpus(others);
            }
        };
    }

    static Filter keepAll(Filter filter) {
        return filter.withThreads(ThreadFilter.ALL).withCpus(Set.of());
    }

    private ThreadFilter readmit(ThreadFilter filter) {
        Set<Integer> tids = new HashSet<>(filter.excludedTids());
        threads.forEach(thread -> tids.remove(thread.tid()));
        Set<Integer> pids = kind == Kind.PROCESS ? without(filter.excludedPids()) : filter.excludedPids();
        return filter.withExcludedTids(tids).withExcludedPids(pids);
    }

    private Set<Integer> without(Set<Integer> ids) {
        Set<Integer> others = new HashSet<>(ids);
        others.remove(id);
        return others;
    }
}
