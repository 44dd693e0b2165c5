package offbox.analysis.tree;

import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;

/**
 * How a few rows change the running sums of a {@link TopDownTree}. It takes room for the nodes in which they end, and
 * not for all: a large tree would spend most of a filter's time on filling fresh memory.
 */
final class CostChanges {
    private static final int WORD_BITS = 6;

    /** A bit for the place after each node whose self cost changes. */
    private final long[] changed;

    /** For each word, how many bits those before it have. */
    private final int[] changedBefore;

    /** The sums of the first so many changes. */
    private final long[] weights;

    private final int[] counts;

    CostChanges(UnweightedTree shape, SelectedRows.Rest rest) {
        changed = new long[(shape.size() >>> WORD_BITS) + 1];
        int[] lessPlaces = mark(shape, rest.less());
        int[] clippedPlaces = mark(shape, rest.clipped());
        changedBefore = new int[changed.length + 1];
        for (int word = 0; word < changed.length; word++) {
            changedBefore[word + 1] = changedBefore[word] + Long.bitCount(changed[word]);
        }
        weights = new long[changedBefore[changed.length] + 1];
        counts = new int[weights.length];
        add(rest.less(), lessPlaces, -1);
        add(rest.clipped(), clippedPlaces, 1);
        for (int at = 1; at < weights.length; at++) {
            weights[at] += weights[at - 1];
            counts[at] += counts[at - 1];
        }
    }

    /** Returns the place of each row, in the order of batches. */
    private int[] mark(UnweightedTree shape, SelectedRows rows) {
        int[] places = new int[rows.size()];
        int first = 0;
        for (RowBatch batch = new RowBatch(rows); batch.next(); first += batch.size()) {
            mark(shape, batch.stacks(), batch.size(), places, first);
        }
        return places;
    }

    private void mark(UnweightedTree shape, int[] stacks, int count, int[] places, int first) {
        for (int at = 0; at < count; at++) {
            int place = shape.nodeOfStack(stacks[at]) + 1;
            places[first + at] = place;
            changed[place >>> WORD_BITS] |= 1L << place;
        }
    }

    private void add(SelectedRows rows, int[] places, int sign) {
        int first = 0;
        for (RowBatch batch = new RowBatch(rows); batch.next(); first += batch.size()) {
            add(batch.weights(), batch.size(), places, first, sign);
        }
    }

    private void add(long[] rowWeights, int count, int[] places, int first, int sign) {
        for (int at = 0; at < count; at++) {
            int change = changesUpTo(places[first + at]);
            weights[change] += sign * rowWeights[at];
            counts[change] += sign;
        }
    }

    /** The shift drops the bits of later places. */
    private int changesUpTo(int place) {
        return changedBefore[place >>> WORD_BITS] + Long.bitCount(changed[place >>> WORD_BITS] << ~place);
    }

    void addTo(long[] treeWeights, int[] treeCounts) {
        for (int place = 0, change = 0; place < treeWeights.length; place++) {
            change += (int) (changed[place >>> WORD_BITS] >>> place) & 1;
            treeWeights[place] += weights[change];
            treeCounts[place] += counts[change];
        }
    }

    /** The list of the hottest asks for every node's self cost, and one bit settles that for most. */
    private boolean changes(int node) {
        return (changed[(node + 1) >>> WORD_BITS] & 1L << (node + 1)) != 0;
    }

    long self(int node) {
        return changes(node) ? weight(node, node + 1) : 0;
    }

    int selfCount(int node) {
        return changes(node) ? count(node, node + 1) : 0;
    }

    /** By how much the self costs of the nodes from one up to but not including another change. */
    long weight(int from, int to) {
        return weights[changesUpTo(to)] - weights[changesUpTo(from)];
    }

    int count(int from, int to) {
        return counts[changesUpTo(to)] - counts[changesUpTo(from)];
    }
}
