package offbox.analysis.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Split;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;

/** Numbers the combinations of thread name, process, thread and CPU that a split or a table tells apart, in order. */
public final class Groups {
    private final List<Dimension> dimensions;
    private final List<RecordedThread> threads;
    private final int[] classOfThread;
    /** For each class of threads, the member that was named last. */
    private final List<Integer> representatives = new ArrayList<>();

    private final int cpuSlots;

    public Groups(List<Dimension> dimensions, SelectedRows rows) {
        this.dimensions = dimensions;
        threads = rows.profile().threads();
        classOfThread = new int[threads.size()];
        Member[] members = new Member[threads.size()];
        for (int thread = 0; thread < members.length; thread++) {
            members[thread] = member(thread);
        }
        Arrays.sort(members);
        for (int at = 0; at < members.length; at++) {
            if (at > 0 && members[at].compareTo(members[at - 1]) == 0) {
                representatives.remove(representatives.size() - 1);
            }
            classOfThread[members[at].thread()] = representatives.size();
            representatives.add(members[at].thread());
        }
        int highestCpu = SampleTable.NO_CPU;
        for (int row = dimensions.contains(Dimension.CPU) ? rows.size() - 1 : -1; row >= 0; row--) {
            highestCpu = Math.max(highestCpu, rows.cpu(row));
        }
        cpuSlots = highestCpu + 2;
    }

    public int count() {
        return representatives.size() * cpuSlots;
    }

    public int of(int thread, int cpu) {
        return cpuSlots == 1 ? classOfThread[thread] : classOfThread[thread] * cpuSlots + Math.max(cpu + 1, 0);
    }

    public int thread(int group) {
        return representatives.get(group / cpuSlots);
    }

    public int cpu(int group) {
        return group % cpuSlots - 1;
    }

    /** For the groups of a {@link Split}, which has one dimension. */
    public String name(int group) {
        RecordedThread thread = threads.get(thread(group));
        return switch (dimensions.get(0)) {
            case PID -> thread.processName() + " (pid " + thread.pid() + ")";
            case TID -> thread.name() + " (tid " + thread.tid() + ")";
            case CPU -> cpu(group) == SampleTable.NO_CPU ? "[CPU not recorded]" : "CPU " + cpu(group);
            default -> thread.name();
        };
    }

    private Member member(int index) {
        RecordedThread thread = threads.get(index);
        return new Member(
                dimensions.contains(Dimension.COMM) ? thread.name() : "",
                dimensions.contains(Dimension.PID) ? thread.pid() : 0,
                dimensions.contains(Dimension.TID) ? thread.tid() : 0,
                index);
    }

    private record Member(String comm, int pid, int tid, int thread) implements Comparable<Member> {
        @Override
        public int compareTo(Member other) {
            int order = comm.compareTo(other.comm);
            if (order == 0) {
                order = Integer.compare(pid, other.pid);
            }
            return order != 0 ? order : Integer.compare(tid, other.tid);
        }
    }
}
