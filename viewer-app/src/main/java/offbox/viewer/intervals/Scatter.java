package offbox.viewer.intervals;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import javafx.geometry.Point2D;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.intervals.Thinning;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.StackTable;
import offbox.viewer.chart.Tick;
import offbox.viewer.chart.Ticks;
import offbox.viewer.state.Selection;
import org.jfree.data.xy.AbstractXYDataset;
import org.jspecify.annotations.Nullable;

/** One picture of the duration timeline: its ranges, and the calls that are left after thinning. Made off the UI thread. */
@SuppressWarnings("serial") // Charts are never serialized.
final class Scatter extends AbstractXYDataset {
    /** The side of a point in a crowd, in pixels. */
    static final int CELL = 3;
    /** Up to this many points, each is drawn as a disc. */
    static final int FEW = 4000;

    private static final double PICK_DISTANCE = 8;
    private static final int NOTABLE = 50;
    private static final double LINE_ROOM = 15;
    private static final double LEAST_LANE_HEIGHT = 30;

    final IntervalData data;
    final Rectangle2D area;
    final @Nullable Lanes lanes;
    final double left;
    final double right;
    final double bottom;
    final double top;
    final SelectedIntervals points;

    /** The stacks that a search found; null without one. */
    private final @Nullable BitSet found;
    /** Where each point lies in the chart: x and y in turn. */
    private final float[] places;

    private final int failures;
    /** Even in a crowd, the calls that are longer than this stand out. */
    private final long notableSpan;

    /**
     * Thins the calls that start between two times, counted from the recording's start.
     *
     * @param lanes null for all calls together
     */
    Scatter(
            IntervalData data,
            SelectedIntervals calls,
            @Nullable Lanes lanes,
            int firstLane,
            long from,
            long to,
            Rectangle2D area,
            @Nullable BitSet found) {
        this.found = found;
        this.data = data;
        this.lanes = lanes;
        this.area = area;
        left = (double) from;
        right = (double) to;
        if (lanes == null) {
            bottom = footOfScale(data.index());
            top = data.index().highestDecade();
        } else {
            int count = Math.max(1, lanes.names().size());
            int shown = Math.max(1, Math.min(count, (int) (area.getHeight() / LEAST_LANE_HEIGHT)));
            top = -Math.min(firstLane, count - shown);
            bottom = top - shown;
        }
        SelectedIntervals coarse = thin(calls, CELL);
        points = coarse.size() > FEW / 4 ? coarse : finerIfFew(calls, coarse);
        int failed = 0;
        long[] spans = new long[points.size()];
        places = new float[2 * points.size()];
        for (int item = 0; item < points.size(); item++) {
            Point2D at = positionOf(points.row(item));
            places[2 * item] = (float) at.getX();
            places[2 * item + 1] = (float) at.getY();
            failed += data.table().failed(points.row(item)) ? 1 : 0;
            spans[item] = data.table().length(points.row(item));
        }
        failures = failed;
        Arrays.sort(spans);
        notableSpan = spans.length <= NOTABLE ? 0 : spans[spans.length - NOTABLE - 1];
    }

    /** A little below the shortest decade, to leave room for the points on it. */
    static double footOfScale(DurationIndex index) {
        return index.lowestDecade() - 0.04 * (index.highestDecade() - index.lowestDecade());
    }

    /** Only the powers of ten. */
    static List<Tick> durationTicks(DurationIndex index, double pixels) {
        int decades = index.highestDecade() - index.lowestDecade();
        return Ticks.durations(index.lowestDecade(), index.highestDecade(), Math.min(decades, pixels / LINE_ROOM));
    }

    private SelectedIntervals finerIfFew(SelectedIntervals calls, SelectedIntervals coarse) {
        SelectedIntervals fine = thin(calls, 1);
        return fine.size() <= FEW ? fine : coarse;
    }

    private SelectedIntervals thin(SelectedIntervals calls, int cell) {
        int columns = (int) area.getWidth() / cell + 1;
        int levels = (int) area.getHeight() / cell + 1;
        double columnsPerNano = area.getWidth() / cell / (right - left);
        double levelsPerValue = area.getHeight() / cell / (top - bottom);
        // What a search found has cells of its own, so that no other call hides it.
        int cells = columns * levels;
        return Thinning.thin(calls, found == null ? cells : 2 * cells, row -> {
            double x = (double) data.sinceStart(row);
            if (x < left || x > right) {
                return Thinning.OUTSIDE;
            }
            double y = height(row);
            int level = (int) ((y - bottom) * levelsPerValue);
            int column = (int) ((x - left) * columnsPerNano);
            return y < bottom || y > top ? Thinning.OUTSIDE : (isFaded(row) ? cells : 0) + level * columns + column;
        });
    }

    /** Where a call lies in the chart. */
    Point2D positionOf(int row) {
        return new Point2D(
                area.getMinX() + area.getWidth() * ((double) data.sinceStart(row) - left) / (right - left),
                area.getMaxY() - area.getHeight() * (height(row) - bottom) / (top - bottom));
    }

    /** The drawn call that is nearest to a point, if one is near; else {@link Selection#NOTHING}. */
    int callAt(double x, double y) {
        int nearest = Selection.NOTHING;
        double least = PICK_DISTANCE * PICK_DISTANCE;
        for (int at = 0; at < places.length; at += 2) {
            double across = places[at] - x;
            double down = places[at + 1] - y;
            if (across * across + down * down <= least) {
                least = across * across + down * down;
                nearest = points.row(at / 2);
            }
        }
        return nearest;
    }

    boolean isCrowded() {
        return points.size() > FEW;
    }

    /** Whether a search is on that did not find it. */
    boolean isFaded(int row) {
        return found != null
                && (data.table().stack(row) == StackTable.NONE
                        || !found.get(data.table().stack(row)));
    }

    /** Whether a call is only a square in the {@link DensePlot}. */
    boolean isInCrowd(int row) {
        return isCrowded() && data.table().length(row) <= notableSpan;
    }

    /** Too many crosses would hide everything else, so such failures are just red. */
    boolean crossesFailures() {
        return failures <= FEW / 4;
    }

    /** A call's value on the vertical axis. */
    double height(int row) {
        double decade = data.index().decade(row);
        return lanes == null ? decade : lanes.value(data.table().nameId(row), decade);
    }

    List<Tick> verticalTicks() {
        if (lanes == null) {
            // The histogram at the left has the labels.
            return durationTicks(data.index(), area.getHeight()).stream()
                    .map(tick -> new Tick(tick.value(), "", tick.gridLine()))
                    .toList();
        }
        List<Tick> ticks = new ArrayList<>();
        for (int lane = (int) -top; lane < Math.min(-bottom, lanes.names().size()); lane++) {
            ticks.add(new Tick(-lane, "", true));
            ticks.add(new Tick(-lane - 0.5, lanes.names().get(lane), false));
        }
        ticks.add(new Tick(bottom, "", true));
        return ticks;
    }

    @Override
    public int getSeriesCount() {
        return 1;
    }

    @Override
    public Comparable<String> getSeriesKey(int series) {
        return "calls";
    }

    @Override
    public int getItemCount(int series) {
        return points.size();
    }

    @Override
    public Number getX(int series, int item) {
        return data.sinceStart(points.row(item));
    }

    @Override
    public Number getY(int series, int item) {
        return height(points.row(item));
    }
}
