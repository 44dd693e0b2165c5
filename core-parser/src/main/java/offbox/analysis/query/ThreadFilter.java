package offbox.analysis.query;

import java.util.Set;
import offbox.profile.RecordedThread;

/**
 * Which threads count. A thread must be in each of the first three sets that is not empty, and in no excluded one.
 *
 * @param comms thread names
 */
public record ThreadFilter(
        Set<Integer> pids, Set<Integer> tids, Set<String> comms, Set<Integer> excludedPids, Set<Integer> excludedTids) {
    public static final ThreadFilter ALL = new ThreadFilter(Set.of(), Set.of(), Set.of(), Set.of(), Set.of());

    public ThreadFilter {
        pids = Sets.sorted(pids);
        tids = Sets.sorted(tids);
        comms = Sets.sorted(comms);
        excludedPids = Sets.sorted(excludedPids);
        excludedTids = Sets.sorted(excludedTids);
    }

    public ThreadFilter withPids(Set<Integer> pids) {
        return new ThreadFilter(pids, tids, comms, excludedPids, excludedTids);
    }

    public ThreadFilter withTids(Set<Integer> tids) {
        return new ThreadFilter(pids, tids, comms, excludedPids, excludedTids);
    }

    public ThreadFilter withComms(Set<String> comms) {
        return new ThreadFilter(pids, tids, comms, excludedPids, excludedTids);
    }

    public ThreadFilter withExcludedPids(Set<Integer> excludedPids) {
        return new ThreadFilter(pids, tids, comms, excludedPids, excludedTids);
    }

    public ThreadFilter withExcludedTids(Set<Integer> excludedTids) {
        return new ThreadFilter(pids, tids, comms, excludedPids, excludedTids);
    }

    public ThreadFilter excludingThread(int tid) {
        return withExcludedTids(Sets.plus(excludedTids, tid));
    }

    public boolean keeps(RecordedThread thread) {
        return (pids.isEmpty() || pids.contains(thread.pid()))
                && (tids.isEmpty() || tids.contains(thread.tid()))
                && (comms.isEmpty() || comms.contains(thread.name()))
                && !excludedPids.contains(thread.pid())
                && !excludedTids.contains(thread.tid());
    }
}
