package offbox.load.causes;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;

/** The descriptors of one process that are known to be open. */
final class DescriptorTable {
    private static final int STANDARD_STREAMS = 3;
    /** Bounds the work for one number that makes no sense. */
    private static final int MOST_IMPLIED = 1 << 12;

    private final Int2ObjectOpenHashMap<OpenFile> files = new Int2ObjectOpenHashMap<>();
    private final IntOpenHashSet closedOnExec = new IntOpenHashSet();
    private int impliedBelow;

    DescriptorTable() {
        implyOpenBelow(STANDARD_STREAMS);
    }

    DescriptorTable copy() {
        DescriptorTable copy = new DescriptorTable();
        copy.files.clear();
        copy.files.putAll(files);
        copy.closedOnExec.addAll(closedOnExec);
        copy.impliedBelow = impliedBelow;
        return copy;
    }

    OpenFile get(int descriptor) {
        return files.getOrDefault(descriptor, OpenFile.UNKNOWN);
    }

    boolean isOpen(int descriptor) {
        return files.containsKey(descriptor);
    }

    void put(int descriptor, OpenFile file, boolean closeOnExec) {
        replace(descriptor, file);
        closeOnExec(descriptor, closeOnExec);
    }

    void replace(int descriptor, OpenFile file) {
        files.put(descriptor, file);
    }
    /** The kernel gives out the lowest free number, so those below a new one are open, if only by inheritance. */
    void implyOpenBelow(int descriptor) {
        for (; impliedBelow < Math.min(descriptor, MOST_IMPLIED); impliedBelow++) {
            files.putIfAbsent(impliedBelow, OpenFile.UNKNOWN);
        }
    }

    int lowestFreeFrom(int descriptor) {
        int free = descriptor;
        while (isOpen(free)) {
            free++;
        }
        return free;
    }

    void closeOnExec(int descriptor, boolean closes) {
        if (closes) {
            closedOnExec.add(descriptor);
        } else {
            closedOnExec.remove(descriptor);
        }
    }

    void close(int descriptor) {
        files.remove(descriptor);
        closedOnExec.remove(descriptor);
    }
    /** Those that are known to be open, between two unsigned numbers. */
    int[] between(int first, int last) {
        return files.keySet()
                .intStream()
                .filter(each -> Integer.compareUnsigned(each, first) >= 0 && Integer.compareUnsigned(each, last) <= 0)
                .toArray();
    }

    void exec() {
        for (int descriptor : closedOnExec.toIntArray()) {
            close(descriptor);
        }
    }
}
