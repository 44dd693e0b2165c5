package offbox.viewer.flamechart;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Query;
import offbox.analysis.rows.IntervalFilter;
import offbox.analysis.rows.RowFilter;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.text.Units;
import offbox.viewer.timeline.Shade;
import offbox.viewer.timeline.TimeAxis;
import org.jspecify.annotations.Nullable;

/**
 * The lines in sight, found by asking once a pixel where each thread was. So it takes as long for millions of samples
 * as for a few. Made off the UI thread.
 */
final class ChartPicture {
    private static final int NARROWEST_BOX = 4;

    /**
     * The lines from {@code first} up to but not including {@code end}.
     *
     * @param query without its time filter, which is drawn over the picture
     * @param found the functions that a search found, or null; not to be changed
     */
    record Request(
            ChartLayout layout,
            Query query,
            TimeAxis axis,
            int first,
            int end,
            FlameColors colours,
            @Nullable BitSet found) {}

    /**
     * A run that is wide enough for an edge, and perhaps for a label.
     *
     * @param function {@link FunctionTable#NONE} in a lane
     */
    record Box(int line, ChartLine.Run run, int function, String label, String note, boolean dimmed) {}

    final Request request;
    final ChartStacks stacks;
    final List<Box> boxes = new ArrayList<>();
    final int width;

    /** A row of ARGB pixels for each line. */
    final int[] pixels;

    private final @Nullable ChartLine[] lines;
    private final RowFilter filter;
    private final Map<IntervalKind, IntervalFilter> intervalFilters = new EnumMap<>(IntervalKind.class);
    private final Int2IntOpenHashMap fills = new Int2IntOpenHashMap();
    private final double firstPixel;

    ChartPicture(Request request) {
        this.request = request;
        stacks = request.layout().stacks;
        filter = stacks.key.analyzer().filter(request.query());
        width = (int) request.axis().width();
        // Pixels lie at multiples of their length, so that panning moves the picture and does not change it.
        firstPixel = Math.rint(request.axis().from() / request.axis().nanosPerPixel());
        lines = new ChartLine[request.end() - request.first()];
        pixels = new int[width * lines.length];
        for (ChartLayout.Section section : request.layout().between(request.first(), request.end())) {
            for (int lane = 0; lane < section.lanes().size(); lane++) {
                addLane(section, section.lanes().get(lane), section.firstLine() + lane);
            }
            addFrames(section);
        }
    }

    /** Null outside the picture and between threads. */
    @Nullable
    ChartLine line(int line) {
        return line < request.first() || line >= request.end() ? null : lines[line - request.first()];
    }

    /** Counted from the recording's start. */
    long time(double pixel) {
        return (long) ((firstPixel + pixel) * request.axis().nanosPerPixel());
    }

    int pixelAt(long time) {
        return (int) Math.floor(time / request.axis().nanosPerPixel() - firstPixel);
    }

    /** The middle of a pixel, on the recording's clock. */
    long clockAt(int pixel) {
        return stacks.profile.startNanos() + time(pixel + 0.5);
    }

    Moment momentOf(ChartLayout.Section section) {
        return new Moment(stacks, section.rows(), request.axis().nanosPerPixel());
    }

    private @Nullable ChartLine addLine(int line, ChartLayout.Section section, @Nullable IntervalTable lane) {
        if (line >= request.first() && line < request.end()) {
            lines[line - request.first()] = new ChartLine(section, lane, width);
        }
        return line(line);
    }

    private void addLane(ChartLayout.Section section, ThreadRows.Lane lane, int index) {
        IntervalTable table = lane.table();
        ChartLine line = addLine(index, section, table);
        if (line == null) {
            return;
        }
        long half = (long) (request.axis().nanosPerPixel() / 2);
        BitSet excluded = new BitSet();
        for (int pixel = 0; pixel < width; pixel++) {
            long time = clockAt(pixel);
            int place = lane.placeAt(time);
            // One that is shorter than a pixel shows in the pixel in which it began.
            if (place < 0 || table.end(lane.row(place)) <= time) {
                place = lane.placeAt(time + half);
                place = place >= 0 && table.start(lane.row(place)) >= time - half ? place : -1;
            }
            if (place >= 0) {
                line.ids[pixel] = lane.row(place);
                excluded.set(pixel, !keeps(table, lane.row(place)));
            }
        }
        colour(index, line, excluded);
    }

    private void addFrames(ChartLayout.Section section) {
        @Nullable ChartLine[] byDepth = new ChartLine[section.depth() + 1];
        for (int depth = 1; depth < byDepth.length; depth++) {
            byDepth[depth] = addLine(section.firstFrameLine() + depth - 1, section, null);
        }
        Moment moment = momentOf(section);
        BitSet excluded = new BitSet();
        int lastRow = Moment.NO_ROW;
        for (int pixel = 0; pixel < width; pixel++) {
            moment.find(clockAt(pixel));
            excluded.set(
                    pixel,
                    moment.row == Moment.NO_ROW
                            ? pixel > 0 && excluded.get(pixel - 1)
                            : !keeps(moment.table, moment.row));
            for (int node = moment.node, depth = stacks.depth(node);
                    depth > 0;
                    node = stacks.tree.parent(node), depth--) {
                ChartLine line = depth < byDepth.length ? byDepth[depth] : null;
                if (line != null) {
                    line.ids[pixel] = node;
                    if (node == moment.node && moment.table != null && moment.row != lastRow) {
                        line.breaks.set(pixel);
                    }
                }
            }
            lastRow = moment.row;
        }
        for (int depth = 1; depth < byDepth.length; depth++) {
            ChartLine line = byDepth[depth];
            if (line != null) {
                colour(section.firstFrameLine() + depth - 1, line, excluded);
            }
        }
    }

    private boolean keeps(@Nullable IntervalTable table, int row) {
        return table == null
                ? filter.keepsSample(row)
                : intervalFilters.computeIfAbsent(table.kind(), filter::of).keeps(row);
    }

    private void colour(int index, ChartLine line, BitSet excluded) {
        BitSet found = request.found();
        int offset = (index - request.first()) * width;
        for (int from = 0, to; from < width; from = to) {
            to = line.endOfRun(from);
            int id = line.ids[from];
            if (id == ChartLine.EMPTY) {
                continue;
            }
            int function = line.lane == null ? stacks.tree.function(id) : FunctionTable.NONE;
            boolean unfound = found != null && (function == FunctionTable.NONE || !found.get(function));
            int fill = line.lane == null
                    ? fillOf(id)
                    : Shade.of(line.lane.kind()).boxFill(request.colours().dark());
            for (int pixel = from; pixel < to; pixel++) {
                pixels[offset + pixel] = 0xff000000 | (unfound || excluded.get(pixel) ? dimmed(fill) : fill);
            }
            if (to - from >= NARROWEST_BOX) {
                boxes.add(box(
                        index,
                        line,
                        new ChartLine.Run(from, to),
                        function,
                        unfound || excluded.nextClearBit(from) >= to));
            }
        }
    }

    private int fillOf(int node) {
        return fills.computeIfAbsent(node, (int unknown) -> request.colours().fill(stacks.tree, unknown));
    }

    private int dimmed(int fill) {
        return fills.computeIfAbsent(~fill, (int unknown) -> request.colours().dimmed(~unknown));
    }

    private Box box(int index, ChartLine line, ChartLine.Run run, int function, boolean dimmed) {
        int id = line.ids[run.from()];
        if (line.lane != null) {
            return new Box(index, run, function, line.lane.name(id), Units.duration(line.lane.length(id)), dimmed);
        }
        String note = "";
        if (stacks.namesInterval(id)) {
            Moment moment = momentOf(line.section);
            moment.find(clockAt(run.from()));
            note = moment.table == null ? "" : Units.duration(moment.table.length(moment.row));
        }
        return new Box(index, run, function, stacks.tree.name(id), note, dimmed);
    }
}
