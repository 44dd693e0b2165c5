package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import offbox.analysis.rows.IdSet;
import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;

/** Reduces the intervals of one table to the pixels of the tracks in sight. */
final class IntervalBinner {
    private static final int BATCH = 1024;

    private final TimelinePicture.Request request;
    private final TrackList tracks;
    private final SampleLayers layers;
    private final IntervalTable table;
    private final Map<Integer, Bars> bars;
    private final IdSet kept;
    private final LabelColumn idle;
    private final long origin;

    // By thread: the pixel in which its last interval began, and the greatest weight that it has there.
    private final int[] lastPixels;
    private final long[] lastWeights;

    /** @param bars of each track in sight */
    IntervalBinner(TimelinePicture.Request request, SampleLayers layers, IntervalTable table, Map<Integer, Bars> bars) {
        this.request = request;
        this.layers = layers;
        this.table = table;
        this.bars = bars;
        tracks = request.tracks();
        kept = layers.kept(table.kind());
        idle = table.label(LabelKeys.IDLE);
        origin = tracks.counts.profile.startNanos();
        lastPixels = new int[tracks.counts.rowsOfThread.length];
        lastWeights = new long[lastPixels.length];
        Arrays.fill(lastWeights, Long.MIN_VALUE);
    }

    /** By track. */
    Map<Integer, IntervalLane> lanes() {
        Map<Integer, IntervalLane> lanes = new HashMap<>();
        bars.keySet().forEach(track -> lanes.put(track, new IntervalLane(request.axis())));
        IntervalLane[][] showingAll = lanesByThread(lanes, true);
        IntervalLane[][] showingLong = lanesByThread(lanes, false);
        int end = tracks.perCpu()
                ? 0
                : table.firstRowAtOrAfter(origin + request.axis().to());
        for (int first = 0; first < end; first += BATCH) {
            addRows(first, Math.min(end, first + BATCH), showingAll, showingLong);
        }
        lanes.values().forEach(lane -> lane.finish(this::shadeOf));
        return lanes;
    }

    /** In a group nearly always some thread waits, so it shows only the waits that are long and not idle. */
    private IntervalLane[][] lanesByThread(Map<Integer, IntervalLane> lanes, boolean showingAll) {
        IntervalLane[][] byThread = new IntervalLane[tracks.perCpu() ? 0 : tracks.counts.rowsOfThread.length][];
        Arrays.setAll(
                byThread,
                thread -> tracks.of(thread, 0).stream()
                        .filter(track -> request.covers(track) && TrackList.draws(tracks.get(track), table.kind()))
                        .filter(track -> showingAll
                                == (!tracks.get(track).isSum() || !table.kind().isOffCpu()))
                        .map(lanes::get)
                        .toArray(IntervalLane[]::new));
        return byThread;
    }

    private void addRows(int from, int to, IntervalLane[][] showingAll, IntervalLane[][] showingLong) {
        long firstInSight = origin + request.axis().from();
        double pixel = request.axis().nanosPerPixel();
        double pixelsPerNano = 1 / pixel;
        int width = (int) Math.ceil(request.axis().width());
        for (int row = from; row < to; row++) {
            if (table.end(row) >= firstInSight && table.extent(row) != Extent.TOTAL) {
                int first = Math.max(0, Math.min(width - 1, (int)
                        ((double) (table.start(row) - firstInSight) * pixelsPerNano)));
                int end = Math.max(first + 1, Math.min(width, (int)
                        ((double) (table.end(row) - firstInSight) * pixelsPerNano)));
                int thread = table.thread(row);
                int passes = kept.bit(row);
                // Without a branch, which a filter by name or duration would make guess wrong all the time.
                long weight = passes * (table.length(row) - IntervalLane.FILTERED_OUT) + IntervalLane.FILTERED_OUT;
                boolean marked = table.failed(row) && passes != 0;
                if (outweighs(thread, first, weight) || end > first + 1 || marked) {
                    add(row, first, end, weight, marked, showingAll[thread]);
                }
                if (table.length(row) >= pixel && !idle.has(row)) {
                    add(row, first, end, weight, marked, showingLong[thread]);
                }
            }
        }
    }

    /** Most intervals lie behind a longer one of their own thread, and so show in no lane. */
    private boolean outweighs(int thread, int pixel, long weight) {
        if (pixel == lastPixels[thread] && weight <= lastWeights[thread]) {
            return false;
        }
        lastPixels[thread] = pixel;
        lastWeights[thread] = weight;
        return true;
    }

    private static void add(int row, int first, int end, long weight, boolean marked, IntervalLane[] lanes) {
        for (IntervalLane lane : lanes) {
            lane.add(row, first, end, weight, marked);
        }
    }

    private Shade shadeOf(int row, boolean passes) {
        Shade plain = Shade.of(table, row);
        if (!passes) {
            return plain == Shade.IDLE ? plain : Shade.EXCLUDED;
        }
        return layers.isLit(table.stack(row)) ? Shade.LIT : plain;
    }

    /** Without samples, the tracks that draw no intervals show how many began. */
    void count(Bars bins) {
        int keys = BinSums.keyCount(tracks);
        Bars[][] counting = new Bars[keys][];
        Arrays.setAll(
                counting,
                key -> Stream.concat(tracks.of(key, key - 1).stream(), Stream.of(tracks.everything()))
                        .filter(track ->
                                request.covers(track) && tracks.get(track).kind() != Track.Kind.THREAD)
                        .map(bars::get)
                        .toArray(Bars[]::new));
        int end = table.firstRowAtOrAfter(origin + request.axis().to());
        int[] tally = new int[keys * SampleLayers.LAYERS];
        int[] met = new int[tally.length + 1];
        for (int bin = 0, row = table.firstRowAtOrAfter(origin + bins.time(0)); bin < bins.count; bin++) {
            int next = Math.min(end, table.firstRowAtOrAfter(origin + bins.time(bin + 1)));
            for (int index = tally(row, next, tally, met) - 1; index >= 0; index--) {
                for (Bars each : counting[met[index] / SampleLayers.LAYERS]) {
                    each.add(bin, met[index] % SampleLayers.LAYERS, tally[met[index]]);
                }
                tally[met[index]] = 0;
            }
            row = next;
        }
    }

    /** Counts rows by their thread or CPU and their layer. Returns how many places it has listed in {@code met}. */
    private int tally(int from, int to, int[] tally, int[] met) {
        boolean perCpu = tracks.perCpu();
        int count = 0;
        for (int row = from; row < to; row++) {
            if (table.extent(row) != Extent.TOTAL) {
                int own = layers.isLit(table.stack(row)) ? SampleLayers.LIT_USER : SampleLayers.USER;
                int layer = SampleLayers.EXCLUDED - kept.bit(row) * (SampleLayers.EXCLUDED - own);
                int place =
                        SampleLayers.LAYERS * (perCpu ? BinSums.keyOfCpu(table.cpu(row)) : table.thread(row)) + layer;
                met[count] = place;
                count += tally[place]++ == 0 ? 1 : 0;
            }
        }
        return count;
    }
}
