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
        count(keys, keys.length, ends);
        toStarts(ends);
        return place(keys, ends);
    }

    /** Counts the first keys. */
    static void count(int[] keys, int size, int[] counts) {
        for (int index = 0; index < size; index++) {
            counts[keys[index]]++;
        }
    }

    /** Turns each key's count into the place of its first item. */
    static void toStarts(int[] counts) {
        for (int key = 0, start = 0; key < counts.length; key++) {
            int count = counts[key];
            counts[key] = start;
            start += count;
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
