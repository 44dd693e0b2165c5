package offbox.elf;

import java.util.ArrayList;
import java.util.List;

/** Chooses the ranges by which file offsets and addresses translate. */
final class Loads {
    private Loads() {}

    static Segment[] of(List<Segment> segments, List<Section> sections, boolean relocatable) {
        List<Segment> loads = new ArrayList<>();
        int executable = 0;
        for (Segment segment : segments) {
            if (segment.isLoaded()) {
                loads.add(segment.isExecutable() ? executable++ : loads.size(), segment);
            }
        }
        // Older perf writes the jitted-PID-N.so of "perf inject --jit" without program headers.
        if (loads.isEmpty() && !relocatable) {
            for (Section section : sections) {
                if (section.isAllocated() && section.hasData()) {
                    loads.add(new Segment(
                            Segment.LOAD, 0, section.offset(), section.address(), section.size(), section.size()));
                }
            }
        }
        return loads.toArray(new Segment[0]);
    }
}
