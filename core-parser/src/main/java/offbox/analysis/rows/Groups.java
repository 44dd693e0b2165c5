package offbox.analysis.rows;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Split;
import offbox.profile.LabelKey;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the combinations of thread name, process, thread, CPU and labels that a split or a table tells apart, in order.
 * It serves the rows that it was made from, under any filter.
 */
public final class Groups {
    private final List<Dimension> dimensions;
    private final List<RecordedThread> threads;
    private final int[] classOfThread;

    /** For each class of threads, the member that was named last. */
    private final List<Integer> representatives = new ArrayList<>();

    private final int cpuSlots;
    private final List<LabelRanks> labels = new ArrayList<>();

    /** The combinations that occur, ascending; null where threads alone decide, and a group is a class of them. */
    private final long @Nullable [] combinations;

    private final Long2IntOpenHashMap groupOfCombination = new Long2IntOpenHashMap();

    public Groups(List<Dimension> dimensions, SelectedRows rows) {
        this.dimensions = dimensions;
        threads = rows.profile().threads();
        classOfThread = new int[threads.size()];
        classifyThreads();
        cpuSlots = dimensions.contains(Dimension.CPU) ? Short.MAX_VALUE + 2 : 1;
        for (Dimension dimension : dimensions) {
            LabelKey key = dimension.label();
            if (key != null) {
                labels.add(new LabelRanks(key, rows));
            }
        }
        combinations = cpuSlots == 1 && labels.isEmpty() ? null : numberCombinations(rows);
    }

    private void classifyThreads() {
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
    }

    private long[] numberCombinations(SelectedRows rows) {
        for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
            int[] threadOfRow = batch.threads();
            for (int at = 0; at < batch.size(); at++) {
                groupOfCombination.put(combination(batch, at, threadOfRow[at]), 0);
            }
        }
        long[] sorted = groupOfCombination.keySet().toLongArray();
        Arrays.sort(sorted);
        for (int group = 0; group < sorted.length; group++) {
            groupOfCombination.put(sorted[group], group);
        }
        return sorted;
    }

    private long combination(RowBatch batch, int at, int thread) {
        long combination =
                (long) classOfThread[thread] * cpuSlots + (cpuSlots == 1 ? 0 : Math.max(batch.cpu(at) + 1, 0));
        for (int index = 0; index < labels.size(); index++) {
            LabelRanks label = labels.get(index);
            combination = combination * label.slots() + label.of(batch.ofSamples(), batch.tableRow(at));
        }
        return combination;
    }

    public int count() {
        return combinations == null ? representatives.size() : combinations.length;
    }

    /** Whether {@link #ofThread} serves. */
    public boolean byThreadAlone() {
        return combinations == null;
    }

    public int ofThread(int thread) {
        return classOfThread[thread];
    }

    /** The group of each row, in an array that the batch fills again. */
    public int[] of(RowBatch batch) {
        int[] groups = batch.threads();
        for (int at = 0, size = batch.size(); at < size; at++) {
            groups[at] = combinations == null
                    ? classOfThread[groups[at]]
                    : groupOfCombination.get(combination(batch, at, groups[at]));
        }
        return groups;
    }

    public int thread(int group) {
        return representatives.get((int) (before(0, group) / cpuSlots));
    }

    public int cpu(int group) {
        return (int) (before(0, group) % cpuSlots) - 1;
    }

    /** The group's value of each dimension that is a label; "" where its rows have none. */
    public List<String> labels(int group) {
        List<String> values = new ArrayList<>(labels.size());
        for (int index = 0; index < labels.size(); index++) {
            LabelRanks label = labels.get(index);
            values.add(label.text((int) (before(index + 1, group) % label.slots())));
        }
        return List.copyOf(values);
    }

    /** A group's combination without its labels from this one on. */
    private long before(int label, int group) {
        long combination = combinations == null ? group : combinations[group];
        for (int index = label; index < labels.size(); index++) {
            combination /= labels.get(index).slots();
        }
        return combination;
    }

    /** For the groups of a {@link Split}, which has one dimension. */
    public String name(int group) {
        RecordedThread thread = threads.get(thread(group));
        return switch (dimensions.get(0).kind()) {
            case PID -> thread.processName() + " (pid " + thread.pid() + ")";
            case TID -> thread.name() + " (tid " + thread.tid() + ")";
            case CPU -> cpu(group) == SampleTable.NO_CPU ? "[CPU not recorded]" : "CPU " + cpu(group);
            case LABEL -> shown(dimensions.get(0), labels(group).get(0));
            default -> thread.name();
        };
    }

    /** One of {@link #labels}, for people. */
    public static String shown(Dimension dimension, String label) {
        return label.isEmpty() ? "[no " + dimension.title().toLowerCase(Locale.ROOT) + "]" : label;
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
