package offbox.viewer.timeline;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import offbox.analysis.query.Filter;
import offbox.analysis.query.ThreadFilter;
import offbox.profile.RecordedThread;
import offbox.text.Units;

/**
 * One line of the timeline, and the filters that keep or exclude it.
 *
 * @param id a pid, tid or CPU number; for a group the pid of its process
 * @param threads the threads that it shows, under each of their names; empty for a CPU and for everything
 * @param depth how many tracks it stands under
 */
record Track(Kind kind, String name, int id, List<RecordedThread> threads, int depth, Fold fold) {
    /** Whether other tracks stand under it. */
    enum Fold {
        NONE,
        FOLDED,
        UNFOLDED
    }

    /** What a track is known by in every list of a recording. */
    record Key(Kind kind, int id, String groupName) {}

    enum Kind {
        EVERYTHING,
        PROCESS,
        /** The threads of one name in a process. */
        GROUP,
        THREAD,
        CPU
    }

    /** Whether it adds up other tracks. */
    boolean isSum() {
        return kind != Kind.THREAD && kind != Kind.CPU;
    }

    /** A process with one thread is that thread's track until it is folded, and is known as a process in both. */
    Key key() {
        boolean process = kind == Kind.THREAD && fold != Fold.NONE;
        return process
                ? new Key(Kind.PROCESS, threads.get(0).pid(), "")
                : new Key(kind, id, kind == Kind.GROUP ? name : "");
    }

    /** What stands at the right of its name. */
    String number() {
        return switch (kind) {
            case EVERYTHING, CPU -> "";
            case GROUP -> Units.count(ids().size(), "thread");
            case PROCESS -> ids().size() > 1 ? ids().size() + " processes" : id < 0 ? "" : "pid " + id;
            case THREAD -> id < 0 ? "" : Integer.toString(id);
        };
    }

    /** The pids of a process and of those folded into it, the tids of a group, or else its own number. */
    private Set<Integer> ids() {
        return kind == Kind.PROCESS || kind == Kind.GROUP
                ? threads.stream()
                        .map(kind == Kind.PROCESS ? RecordedThread::pid : RecordedThread::tid)
                        .collect(Collectors.toSet())
                : Set.of(id);
    }

    String title() {
        return switch (kind) {
            case PROCESS, GROUP -> name + " (" + number() + ")";
            case THREAD -> name + " (tid " + id + ")";
            case EVERYTHING, CPU -> name;
        };
    }

    /** Whether the filter lets any of it through. */
    boolean passes(Filter filter) {
        return switch (kind) {
            case EVERYTHING -> true;
            case PROCESS, GROUP, THREAD -> threads.stream().anyMatch(filter.threads()::keeps);
            case CPU -> filter.cpus().isEmpty() || filter.cpus().contains(id);
        };
    }

    /** Whether the filter asks for it by number. */
    boolean isChosenIn(Filter filter) {
        return switch (kind) {
            case EVERYTHING -> false;
            case PROCESS -> filter.threads().pids().contains(id);
            case GROUP, THREAD -> filter.threads().tids().containsAll(ids());
            case CPU -> filter.cpus().contains(id);
        };
    }

    /** What the filter lets through of this track. */
    Filter narrow(Filter filter) {
        return switch (kind) {
            case EVERYTHING -> filter;
            case PROCESS -> filter.withThreads(filter.threads().withPids(ids()));
            case GROUP, THREAD -> filter.withThreads(filter.threads().withTids(ids()));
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
            pids.addAll(ids());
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
                        isChosenIn(filter) && !without(now.pids()).isEmpty()
                                ? now.withPids(without(now.pids()))
                                : now.withExcludedPids(with(now.excludedPids())));
            case GROUP, THREAD ->
                filter.withThreads(
                        isChosenIn(filter) && !without(now.tids()).isEmpty()
                                ? now.withTids(without(now.tids()))
                                : now.withExcludedTids(with(now.excludedTids())));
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
        others.removeAll(ids());
        return others;
    }

    private Set<Integer> with(Set<Integer> ids) {
        Set<Integer> more = new HashSet<>(ids);
        more.addAll(ids());
        return more;
    }
}
