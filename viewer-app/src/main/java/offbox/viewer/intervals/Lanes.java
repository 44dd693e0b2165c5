package offbox.viewer.intervals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.rows.SelectedIntervals;

/**
 * The names among some calls, the costliest first. In the chart, lane n lies between the values -n - 1 and -n, and has
 * the whole scale of durations to itself.
 */
final class Lanes {
    /** The part of a lane that stays empty at its top and at its foot. */
    private static final double PADDING = 0.12;

    private final DurationIndex index;
    private final int[] laneOfName;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> ranks = new ArrayList<>();

    Lanes(SelectedIntervals calls, DurationIndex index) {
        this.index = index;
        laneOfName = new int[calls.table().names().size()];
        int[] nameOfRank = new int[laneOfName.length];
        Arrays.fill(nameOfRank, -1);
        for (int at = 0; at < calls.size(); at++) {
            int name = calls.table().nameId(calls.row(at));
            nameOfRank[index.rank(name)] = name;
        }
        for (int name : nameOfRank) {
            if (name >= 0) {
                laneOfName[name] = names.size();
                names.add(calls.table().names().get(name));
                ranks.add(index.rank(name));
            }
        }
    }

    List<String> names() {
        return names;
    }

    int rank(int lane) {
        return ranks.get(lane);
    }

    double value(int nameId, double decade) {
        double share = (decade - index.lowestDecade()) / (index.highestDecade() - index.lowestDecade());
        return -laneOfName[nameId] - 1 + PADDING + share * (1 - 2 * PADDING);
    }

    int laneAt(double value) {
        return Math.max(0, Math.min(names.size() - 1, (int) -value));
    }

    double decadeAt(double value) {
        double share = (value + laneAt(value) + 1 - PADDING) / (1 - 2 * PADDING);
        return index.lowestDecade() + share * (index.highestDecade() - index.lowestDecade());
    }
}
