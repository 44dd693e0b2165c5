package offbox.viewer.source;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lays out the arrows from jumps to their targets. Jumps to one target share a lane, and short ones get the inner lanes. */
final class JumpLanes {
    static final int LANES = 5;
    static final int LANE_WIDTH = 4;
    static final int WIDTH = LANES * LANE_WIDTH + 8;

    /** In rows. No eye follows a longer one, and it would keep the near jumps to its target from getting a lane. */
    private static final int LONGEST_ARROW = 150;

    /** Each has a bit for every row from whose middle the lane's line goes down to the next row. */
    private final BitSet[] down = new BitSet[LANES];

    /** By row, the lane in which its jump starts, and that from which jumps arrive. */
    private final Map<Integer, Integer> leaving = new HashMap<>();

    private final Map<Integer, Integer> arriving = new HashMap<>();

    private record Bundle(int target, List<Integer> jumps, int first, int last) {}

    JumpLanes(List<CodeRow> rows) {
        BitSet[] taken = new BitSet[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            down[lane] = new BitSet();
            taken[lane] = new BitSet();
        }
        for (Bundle bundle : bundles(rows)) {
            for (int lane = 0; lane < LANES; lane++) {
                int next = taken[lane].nextSetBit(bundle.first());
                if (next < 0 || next > bundle.last()) {
                    taken[lane].set(bundle.first(), bundle.last() + 1);
                    down[lane].set(bundle.first(), bundle.last());
                    arriving.put(bundle.target(), lane);
                    for (int jump : bundle.jumps()) {
                        leaving.put(jump, lane);
                    }
                    break;
                }
            }
        }
    }

    /** A row's part of the arrows, as an SVG path. */
    String path(int row, int height) {
        StringBuilder path = new StringBuilder();
        double middle = Math.floor(height / 2.0) + 0.5;
        for (int lane = 0; lane < LANES; lane++) {
            if (row > 0 && down[lane].get(row - 1)) {
                path.append("M" + x(lane) + " 0V" + middle);
            }
            if (down[lane].get(row)) {
                path.append("M" + x(lane) + " " + middle + "V" + height);
            }
        }
        for (Map<Integer, Integer> ends : List.of(leaving, arriving)) {
            if (ends.containsKey(row)) {
                path.append("M" + x(ends.get(row)) + " " + middle + "H" + (WIDTH - 1));
            }
        }
        return path + (arriving.containsKey(row) ? "m-3 -3l3 3l-3 3" : "");
    }

    private static double x(int lane) {
        return (LANES - lane) * LANE_WIDTH - 1.5;
    }

    private static List<Bundle> bundles(List<CodeRow> rows) {
        Map<Integer, List<Integer>> jumpsByTarget = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            if (rows.get(row).target() != CodeRow.NO_ROW
                    && Math.abs(rows.get(row).target() - row) <= LONGEST_ARROW) {
                jumpsByTarget
                        .computeIfAbsent(rows.get(row).target(), target -> new ArrayList<>())
                        .add(row);
            }
        }
        List<Bundle> bundles = new ArrayList<>();
        jumpsByTarget.forEach((target, jumps) -> bundles.add(new Bundle(
                target, jumps, Math.min(target, jumps.get(0)), Math.max(target, jumps.get(jumps.size() - 1)))));
        bundles.sort(Comparator.comparingInt((Bundle bundle) -> bundle.last() - bundle.first())
                .thenComparingInt(Bundle::target));
        return bundles;
    }
}
