package offbox.analysis.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import offbox.analysis.query.Dimension;
import offbox.analysis.rows.Groups;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.ThreadSums;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** Sums a top-down tree into the rows of a flat table. */
public final class FlatCosts {
    private static final FrameKeys.Key NO_FRAME =
            new FrameKeys.Key(FunctionTable.NONE, 0, Function.NO_BINARY, "", null, 0);

    private static final int NO_GROUP = -1;

    private final List<Sum> sums = new ArrayList<>();

    private static final class Sum implements Comparable<Sum> {
        final FrameKeys.Key key;
        final int group;
        long self;
        long total;
        int selfCount;
        int totalCount;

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
    public static List<CostRow> of(TopDownTree tree, FrameKeys keys) {
        FlatCosts costs = new FlatCosts();
        Groups groups = tree.skeleton.groups;
        KeySums sums = new KeySums(keys.keys.size());
        for (int top : groups == null ? new int[] {CallTree.ROOT} : tree.children(CallTree.ROOT)) {
            sums.addBelow(tree, top, keys.keyOfLabel);
            costs.take(sums, keys, tree.label(top) - tree.skeleton.firstGroupLabel, Long.MIN_VALUE);
            sums.clear();
        }
        return costs.rows(groups);
    }

    /** The first rows of {@link #of} that have a self cost, from a tree without groups. It sorts no others. */
    public static List<CostRow> hottest(TopDownTree tree, FrameKeys keys, int count) {
        KeySums sums = new KeySums(keys.keys.size());
        sums.addBelow(tree, CallTree.ROOT, keys.keyOfLabel);
        FlatCosts costs = new FlatCosts();
        costs.take(sums, keys, NO_GROUP, Math.max(1, sums.selfInPlace(count)));
        List<CostRow> rows = costs.rows(null);
        return rows.subList(0, Math.min(count, rows.size()));
    }

    /** Only the rows of one function, from a tree without groups. */
    public static List<CostRow> ofFunction(TopDownTree tree, FrameKeys keys, int function) {
        int[] keyOfLabel = keys.keyOfLabel.clone();
        for (int label = 0; label < keyOfLabel.length; label++) {
            if (tree.skeleton.function(label) != function) {
                keyOfLabel[label] = FrameKeys.NO_KEY;
            }
        }
        KeySums sums = new KeySums(keys.keys.size());
        sums.addBelow(tree, CallTree.ROOT, keyOfLabel);
        FlatCosts costs = new FlatCosts();
        costs.take(sums, keys, NO_GROUP, Long.MIN_VALUE);
        return costs.rows(null);
    }

    /** A row for each group, which needs no stacks. */
    public static List<CostRow> ofGroups(List<Dimension> dimensions, SelectedRows rows) {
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
    public static List<CostRow> ofCalls(TopDownTree tree, int function, boolean callers) {
        FunctionTable functions = tree.functions();
        KeySums sums = new KeySums(functions.size());
        for (int node = 1; node < tree.size(); node++) {
            if (tree.function(callers ? node : tree.parent(node)) == function && tree.totalCount(node) > 0) {
                int other = tree.function(callers ? tree.parent(node) : node);
                if (other != FunctionTable.NONE) {
                    sums.add(other, tree, node);
                }
            }
        }
        FlatCosts costs = new FlatCosts();
        int[] ranks = functions.ranks();
        for (int index = 0; index < sums.size(); index++) {
            int other = sums.key(index);
            var key =
                    new FrameKeys.Key(other, ranks[other], functions.get(other).binary(), "", null, 0);
            costs.add(key, NO_GROUP, sums, other);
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

    private void take(KeySums from, FrameKeys keys, int group, long leastSelf) {
        for (int index = 0; index < from.size(); index++) {
            int key = from.key(index);
            if (from.self(key) >= leastSelf) {
                add(keys.keys.get(key), group, from, key);
            }
        }
    }

    private void add(FrameKeys.Key key, int group, KeySums from, int number) {
        Sum sum = new Sum(key, group);
        sum.self = from.self(number);
        sum.total = from.total(number);
        sum.selfCount = from.selfCount(number);
        sum.totalCount = from.totalCount(number);
        sums.add(sum);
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
