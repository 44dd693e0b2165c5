package offbox.analysis.tree;

/** A stable sort of items by small int keys. */
final class CountingSort {
    private CountingSort() {}

    /** The indices of {@code keys}, ordered by key and then by index. Keys go from 0 to below {@code keyCount}. */
    static int[] order(int[] keys, int keyCount) {
        int[] starts = new int[keyCount + 1];
        for (int key : keys) {
            starts[key + 1]++;
        }
        for (int key = 0; key < keyCount; key++) {
            starts[key + 1] += starts[key];
        }
        int[] order = new int[keys.length];
        for (int index = 0; index < keys.length; index++) {
            order[starts[keys[index]]++] = index;
        }
        return order;
    }
}
