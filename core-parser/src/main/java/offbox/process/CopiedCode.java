package offbox.process;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import offbox.perfdata.SideRecord;
import org.jspecify.annotations.Nullable;

/**
 * Code that a program copied onto fresh memory at the same addresses, as it does to get huge pages. Nothing records
 * the copy, or that a library was unloaded, so it is inferred from where the memory lies.
 */
final class CopiedCode {
    private static final long HUGE_PAGE_MASK = (1 << 21) - 1;

    private final Int2ObjectOpenHashMap<List<Mapping>> byBinary = new Int2ObjectOpenHashMap<>();

    /**
     * The mapping of a file's code that some memory without a file took the place of, or null.
     *
     * @param files the image's mappings of files, in time order; the first is the program's
     */
    @Nullable
    Mapping over(SideRecord.Mmap memory, List<Mapping> files) {
        long end = memory.start() + memory.length();
        boolean huge = ((memory.start() | end) & HUGE_PAGE_MASK) == 0;
        for (int at = files.size() - 1; at >= 0; at--) {
            Mapping file = files.get(at);
            long fileEnd = file.start() + file.length();
            if (file.time() > memory.time()) {
                continue;
            }
            boolean overlaps = memory.start() < fileEnd && end > file.start();
            long slack = huge ? HUGE_PAGE_MASK : 0;
            boolean inside = overlaps && memory.start() >= file.start() - slack && end <= fileEnd + slack;
            boolean whole = memory.start() == file.start() && end == fileEnd;
            boolean program = at == 0 && file.time() != 0;
            if ((inside && (huge || whole || program)) || fillsHole(memory, files, at)) {
                Mapping copy = new Mapping(memory.time(), memory.start(), memory.length(), file.shift(), file.binary());
                byBinary.computeIfAbsent(file.binary(), binary -> new ArrayList<>())
                        .add(copy);
                return copy;
            }
            if (overlaps) {
                return null;
            }
        }
        return null;
    }

    /** In a process that already ran, perf sees what is left of the file on both sides. */
    private static boolean fillsHole(SideRecord.Mmap memory, List<Mapping> files, int at) {
        Mapping before = files.get(at);
        Mapping after = at + 1 < files.size() ? files.get(at + 1) : before;
        return memory.time() == 0
                && before.binary() == after.binary()
                && before.shift() == after.shift()
                && before.start() + before.length() == memory.start()
                && after.start() == memory.start() + memory.length();
    }

    boolean holds(int binary, long fileOffset) {
        for (Mapping copy : byBinary.getOrDefault(binary, List.of())) {
            if (copy.covers(fileOffset - copy.shift())) {
                return true;
            }
        }
        return false;
    }
}
