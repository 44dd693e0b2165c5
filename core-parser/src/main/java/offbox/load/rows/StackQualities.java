package offbox.load.rows;

import offbox.profile.StackQuality;
import offbox.unwind.RawStack;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

/** Judges each stack by the frames that it has in the end, so that the counts agree with what a graph shows. */
public final class StackQualities {
    private static final int INCOMPLETE = 1;
    private static final int GAP = 2;
    private static final int INFERRED = 4;

    private final byte[] marks;

    public StackQualities(StackTree tree) {
        marks = new byte[tree.size()];
        for (int node = 0; node < marks.length; node++) {
            int location = tree.location(node);
            int own = location == Location.INCOMPLETE
                    ? INCOMPLETE
                    : location == Location.GAP ? GAP : Location.isInferred(location) ? INFERRED : 0;
            marks[node] = (byte) (tree.parent(node) == StackTree.NONE ? own : own | marks[tree.parent(node)]);
        }
    }

    /** Fills in the ordinal of each row's quality. */
    public void judge(SampleRows rows, byte[] qualities) {
        for (int row = 0; row < qualities.length; row++) {
            qualities[row] = (byte) of(rows.stacks[row], rows, row).ordinal();
        }
    }

    private StackQuality of(int stack, SampleRows rows, int row) {
        int mark = stack == StackTree.NONE ? 0 : marks[stack];
        if ((mark & INCOMPLETE) != 0) {
            return rows.isCut(row) || rows.endsWith(row, RawStack.End.RECORDED)
                    ? StackQuality.CUT
                    : StackQuality.STOPPED;
        }
        if ((mark & GAP) != 0) {
            return StackQuality.GAPS;
        }
        if (rows.quality(row) == StackQuality.RECORDED) {
            return StackQuality.RECORDED;
        }
        return (mark & INFERRED) != 0 ? StackQuality.REPAIRED : StackQuality.COMPLETE;
    }
}
