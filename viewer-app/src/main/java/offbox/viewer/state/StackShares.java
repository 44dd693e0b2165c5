package offbox.viewer.state;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.ToLongFunction;
import offbox.profile.RecordingInfo;
import offbox.profile.StackQuality;
import offbox.text.Units;

/** The shares of stacks by their quality, in words. */
public final class StackShares {
    private StackShares() {}

    /**
     * "80 % complete stacks, 15 % repaired, 5 % with gaps"; empty if there is nothing to say. A chain that the kernel
     * walked is never called complete, and where stacks were unwound, those of the kernel alone do not count.
     */
    public static String describe(RecordingInfo.CallGraph callGraph, ToLongFunction<StackQuality> counts) {
        long all = judged(callGraph, counts);
        long complete = counts.applyAsLong(StackQuality.COMPLETE);
        StringJoiner parts = new StringJoiner(", ");
        if (all > 0 && (complete > 0 || callGraph == RecordingInfo.CallGraph.DWARF)) {
            parts.add(Units.percent(complete, all) + " complete stacks");
        }
        add(parts, counts.applyAsLong(StackQuality.REPAIRED), all, "repaired");
        add(parts, counts.applyAsLong(StackQuality.GAPS), all, "with gaps");
        add(parts, counts.applyAsLong(StackQuality.CUT) + counts.applyAsLong(StackQuality.STOPPED), all, "incomplete");
        return parts.toString();
    }

    /** The number of stacks that the shares are of. */
    public static long judged(RecordingInfo.CallGraph callGraph, ToLongFunction<StackQuality> counts) {
        long all = Arrays.stream(StackQuality.values()).mapToLong(counts).sum();
        return callGraph == RecordingInfo.CallGraph.DWARF ? all - counts.applyAsLong(StackQuality.RECORDED) : all;
    }

    private static void add(StringJoiner parts, long count, long all, String what) {
        if (count > 0) {
            parts.add(Units.percent(count, all) + (parts.length() == 0 ? " of stacks " : " ") + what);
        }
    }
}
