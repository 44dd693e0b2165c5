package offbox.analysis.tree;

/** A stable sort of items by small int keys. */
final class CountingSort {
    private CountingSort() {}

    /**
     * The indices of {@code keys}, ordered by key and then by index.
     *
     * @param ends zeros, one for each key; it is filled with the place after that key's last index
     */
    static int[] order(int[] keys, int[] ends) {
        count(keys, ends);
        for (int key = 0, start = 0; key < ends.length; key++) {
            int count = ends[key];
            ends[key] = start;
            start += count;
        }
        return place(keys, ends);
    }

    private static void count(int[] keys, int[] counts) {
        for (int key : keys) {
            counts[key]++;
        }
    }

    private static int[] place(int[] keys, int[] next) {
        int[] order = new int[keys.length];
        for (int index = 0; index < keys.length; index++) {
            order[next[keys[index]]++] = index;
        }
        return order;
    }
}
