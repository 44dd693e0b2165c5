package offbox.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import offbox.profile.Function;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** Sums a top-down tree into the rows of a flat table. */
final class FlatCosts {
    private static final FrameKeys.Key NO_FRAME =
            new FrameKeys.Key(FunctionTable.NONE, 0, Function.NO_BINARY, "", null, 0);

    private final List<Sum> sums = new ArrayList<>();

    private static final class Sum implements Comparable<Sum> {
        final FrameKeys.Key key;
        final int group;
        long self;
        long total;
        int selfCount;
        int totalCount;
        /** The end of the last subtree that went into the total. A node before it is a recursive call. */
        int countedUntil;

        Sum(FrameKeys.Key key, int group) {
            this.key = key;
            this.group = group;
        }

        @Override
        public int compareTo(Sum other) {
            int order = self != other.self ? Long.compare(other.self, self) : Long.compare(other.total, total);
            if (order == 0) {
                order = Integer.compare(group, other.group);
            }
            return order != 0 ? order : key.compareTo(other.key);
        }
    }

    private FlatCosts() {}

    /** A row for each key in each of the tree's groups, from the highest self cost down. */
    static List<CostRow> of(TopDownTree tree, FrameKeys keys) {
        FlatCosts costs = new FlatCosts();
        Groups groups = tree.skeleton.groups;
        @Nullable Sum[] sumOfKey = new Sum[keys.keys.size()];
        for (int top : groups == null ? new int[] {CallTree.ROOT} : tree.children(CallTree.ROOT)) {
            costs.addFrames(tree, top, keys.keys, keys.keyOfLabel, sumOfKey);
        }
        return costs.rows(groups);
    }

    /** Only the rows of one function, from a tree without groups. */
    static List<CostRow> ofFunction(TopDownTree tree, FrameKeys keys, int function) {
        int[] keyOfLabel = keys.keyOfLabel.clone();
        for (int label = 0; label < keyOfLabel.length; label++) {
            if (tree.skeleton.function(label) != function) {
                keyOfLabel[label] = FrameKeys.NO_KEY;
            }
        }
        FlatCosts costs = new FlatCosts();
        costs.addFrames(tree, CallTree.ROOT, keys.keys, keyOfLabel, new Sum[keys.keys.size()]);
        return costs.rows(null);
    }

    /** A row for each group, which needs no stacks. */
    static List<CostRow> ofGroups(List<Dimension> dimensions, Rows rows) {
        FlatCosts costs = new FlatCosts();
        Groups groups = new Groups(dimensions, rows);
        @Nullable Sum[] sumOfGroup = new Sum[groups.count()];
        if (dimensions.contains(Dimension.CPU)) {
            for (int row = 0; row < rows.size(); row++) {
                costs.addToGroup(sumOfGroup, groups.of(rows.thread(row), rows.cpu(row)), rows.weight(row), 1);
            }
        } else {
            ThreadSums threads = rows.byThread();
            for (int thread = 0; thread < rows.profile().threads().size(); thread++) {
                if (threads.count(thread) > 0) {
                    int group = groups.of(thread, SampleTable.NO_CPU);
                    costs.addToGroup(sumOfGroup, group, threads.weight(thread), threads.count(thread));
                }
            }
        }
        return costs.rows(groups);
    }

    /** A row for each function that directly calls {@code function}, or is called by it, in a tree without groups. */
    static List<CostRow> ofCalls(TopDownTree tree, int function, boolean callers) {
        FlatCosts costs = new FlatCosts();
        FunctionTable functions = tree.functions();
        int[] ranks = functions.ranks();
        @Nullable Sum[] sumOfFunction = new Sum[functions.size()];
        for (int node = 1; node < tree.size(); node = tree.totalCount(node) == 0 ? tree.subtreeEnd(node) : node + 1) {
            if (tree.totalCount(node) == 0 || tree.function(callers ? node : tree.parent(node)) != function) {
                continue;
            }
            int other = tree.function(callers ? tree.parent(node) : node);
            if (other != FunctionTable.NONE) {
                Sum sum = sumOfFunction[other];
                if (sum == null) {
                    sum = new Sum(
                            new FrameKeys.Key(
                                    other, ranks[other], functions.get(other).binary(), "", null, 0),
                            -1);
                    sumOfFunction[other] = sum;
                    costs.sums.add(sum);
                }
                add(sum, tree, node);
            }
        }
        return costs.rows(null);
    }

    private void addToGroup(@Nullable Sum[] sumOfGroup, int group, long weight, int count) {
        Sum sum = sumOfGroup[group];
        if (sum == null) {
            sum = new Sum(NO_FRAME, group);
            sumOfGroup[group] = sum;
            sums.add(sum);
        }
        sum.self += weight;
        sum.total = sum.self;
        sum.selfCount += count;
        sum.totalCount = sum.selfCount;
    }

    private void addFrames(
            TopDownTree tree, int top, List<FrameKeys.Key> keys, int[] keyOfLabel, @Nullable Sum[] sumOfKey) {
        int group = tree.label(top) - tree.skeleton.firstGroupLabel;
        int end = tree.subtreeEnd(top);
        for (int node = top + 1; node < end; ) {
            if (tree.totalCount(node) == 0) {
                node = tree.subtreeEnd(node);
                continue;
            }
            int key = keyOfLabel[tree.label(node)];
            if (key != FrameKeys.NO_KEY) {
                Sum sum = sumOfKey[key];
                if (sum == null || sum.group != group) {
                    sum = new Sum(keys.get(key), group);
                    sumOfKey[key] = sum;
                    sums.add(sum);
                }
                add(sum, tree, node);
            }
            node++;
        }
    }

    private static void add(Sum sum, TopDownTree tree, int node) {
        sum.self += tree.self(node);
        sum.selfCount += tree.selfCount(node);
        if (node >= sum.countedUntil) {
            sum.total += tree.total(node);
            sum.totalCount += tree.totalCount(node);
            sum.countedUntil = tree.subtreeEnd(node);
        }
    }

    private List<CostRow> rows(@Nullable Groups groups) {
        Collections.sort(sums);
        List<CostRow> rows = new ArrayList<>(sums.size());
        for (Sum sum : sums) {
            FrameKeys.Key key = sum.key;
            int thread = groups == null ? -1 : groups.thread(sum.group);
            int cpu = groups == null ? SampleTable.NO_CPU : groups.cpu(sum.group);
            rows.add(new CostRow(
                    key.function(),
                    key.binary(),
                    key.file(),
                    key.line(),
                    thread,
                    cpu,
                    sum.self,
                    sum.total,
                    sum.selfCount,
                    sum.totalCount));
        }
        return Collections.unmodifiableList(rows);
    }
}
