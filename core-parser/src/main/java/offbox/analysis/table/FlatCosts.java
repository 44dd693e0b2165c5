package offbox.analysis.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.query.Dimension;
import offbox.analysis.rows.Groups;
import offbox.analysis.rows.Highest;
import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.ThreadSums;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.GroupWalk;
import offbox.analysis.tree.TopDownTree;
import offbox.elf.AddressOrder;
import offbox.profile.Function;
import offbox.profile.SampleTable;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/** Sums a top-down tree into the rows of a flat table. */
public final class FlatCosts {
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
    public static List<CostRow> of(GroupWalk walk, FrameKeys keys) {
        FlatCosts costs = new FlatCosts();
        KeySums sums = new KeySums(keys.keys.size());
        while (walk.next()) {
            for (int at = 0; at < walk.size(); at++) {
                Cancellation.checkAt(at);
                int key = keys.rowOfNodeKey[walk.tree().key(walk.node(at))];
                if (key != FrameKeys.NO_KEY) {
                    sums.add(key, walk.costs(), walk.node(at), walk.tree().subtreeEnd(walk.node(at)));
                }
            }
            costs.take(sums, keys, walk.group());
            sums.clear();
        }
        return costs.rows(walk.groups());
    }

    /** The same for a tree without groups. */
    public static List<CostRow> of(TopDownTree tree, FrameKeys keys) {
        return of(tree.forFullPass(), keys, keys.rowOfNodeKey);
    }

    private static List<CostRow> of(TopDownTree tree, FrameKeys keys, int[] rowOfNodeKey) {
        KeySums sums = new KeySums(keys.keys.size());
        sums.addAll(tree, rowOfNodeKey);
        return rows(sums, keys);
    }

    /** The first rows of the whole table that have a self cost. It finds the totals of no others. */
    public static List<CostRow> hottest(TopDownTree tree, FrameKeys keys, int count) {
        long[] selfs = KeySums.selfCosts(tree, keys);
        selfs[FrameKeys.NO_KEY + 1] = 0;
        int[] highest = Highest.among(selfs, count);
        long least = highest.length == 0 ? 1 : selfs[highest[highest.length - 1]];
        int[] rowOfNodeKey = keys.rowOfNodeKey.clone();
        for (int nodeKey = 0; nodeKey < rowOfNodeKey.length; nodeKey++) {
            rowOfNodeKey[nodeKey] = selfs[rowOfNodeKey[nodeKey] + 1] < least ? FrameKeys.NO_KEY : rowOfNodeKey[nodeKey];
        }
        List<CostRow> rows = of(tree, keys, rowOfNodeKey);
        return rows.subList(0, Math.min(count, rows.size()));
    }

    /** Only the rows of one function. */
    public static List<CostRow> ofFunction(TopDownTree tree, FrameKeys keys, int function) {
        KeySums sums = new KeySums(keys.keys.size());
        for (int node : tree.nodesOf(function)) {
            int key = keys.rowOfNodeKey[tree.key(node)];
            if (key != FrameKeys.NO_KEY) {
                sums.add(key, tree, node, tree.subtreeEnd(node));
            }
        }
        return rows(sums, keys);
    }

    private static List<CostRow> rows(KeySums sums, FrameKeys keys) {
        FlatCosts costs = new FlatCosts();
        costs.take(sums, keys, GroupWalk.NO_GROUP);
        return costs.rows(null);
    }

    /** A row for each group, which needs no stacks. */
    public static List<CostRow> ofGroups(List<Dimension> dimensions, SelectedRows rows) {
        FlatCosts costs = new FlatCosts();
        Groups groups = new Groups(dimensions, rows);
        @Nullable Sum[] sumOfGroup = new Sum[groups.count()];
        if (!groups.byThreadAlone()) {
            for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
                int[] groupOfRow = groups.of(batch);
                long[] weights = batch.weights();
                for (int at = 0; at < batch.size(); at++) {
                    costs.addToGroup(sumOfGroup, groupOfRow[at], weights[at], 1);
                }
            }
        } else {
            ThreadSums threads = rows.byThread();
            for (int thread = 0; thread < rows.profile().threads().size(); thread++) {
                if (threads.count(thread) > 0) {
                    int group = groups.ofThread(thread);
                    costs.addToGroup(sumOfGroup, group, threads.weight(thread), threads.count(thread));
                }
            }
        }
        return costs.rows(groups);
    }

    /** A row for each function that directly calls {@code function}, or is called by it. */
    public static List<CostRow> ofCalls(TopDownTree tree, int function, boolean callers) {
        FunctionTable functions = tree.functions();
        KeySums sums = new KeySums(functions.size());
        int[] own = tree.nodesOf(function);
        int[] calls = callers
                ? own
                : Arrays.stream(own)
                        .flatMap(node -> Arrays.stream(tree.children(node)))
                        .sorted()
                        .toArray();
        for (int node : calls) {
            int other = tree.function(callers ? tree.parent(node) : node);
            if (other != FunctionTable.NONE) {
                sums.add(other, tree, node, tree.subtreeEnd(node));
            }
        }
        FlatCosts costs = new FlatCosts();
        int[] ranks = functions.ranks();
        for (int index = 0; index < sums.size(); index++) {
            int other = sums.key(index);
            var key =
                    new FrameKeys.Key(other, ranks[other], functions.get(other).binary(), "", null, 0);
            costs.add(key, GroupWalk.NO_GROUP, sums, other);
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

    private void take(KeySums from, FrameKeys keys, int group) {
        for (int index = 0; index < from.size(); index++) {
            add(keys.keys.get(from.key(index)), group, from, from.key(index));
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
        List<CostRow> rows = new ArrayList<>(sums.size());
        Map<Integer, List<String>> labels = new HashMap<>();
        for (Sum sum : sorted()) {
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
                    groups == null ? List.of() : labels.computeIfAbsent(sum.group, groups::labels),
                    sum.self,
                    sum.total,
                    sum.selfCount,
                    sum.totalCount));
        }
        return Collections.unmodifiableList(rows);
    }

    /** Sorting the plain numbers first leaves the comparisons of objects little but the ties. */
    private Sum[] sorted() {
        long[] selfs = new long[sums.size()];
        for (int index = 0; index < selfs.length; index++) {
            selfs[index] = Long.MAX_VALUE - sums.get(index).self;
        }
        int[] order = AddressOrder.sortedRows(selfs, selfs.length);
        Sum[] sorted = new Sum[order.length];
        for (int index = 0; index < order.length; index++) {
            sorted[index] = sums.get(order[index]);
        }
        Arrays.sort(sorted);
        return sorted;
    }
}
