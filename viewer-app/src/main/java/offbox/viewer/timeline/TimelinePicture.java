package offbox.viewer.timeline;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.IntervalFilter;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Loss;
import offbox.profile.Profile;

/** The tracks in sight, reduced to a few numbers a pixel by one pass over the time in sight. Made off the UI thread. */
final class TimelinePicture {
    private static final double PIXELS_PER_BIN = 2;

    /** Samples that are further apart than this many bins show as single ticks. */
    private static final int WIDEST_SPREAD = 4;

    /** With this many samples to a bin, one more or less does not show, and none needs spreading. */
    private static final int SMOOTH_SAMPLES = 24;

    /** Which tracks to draw: the pinned ones, and from {@code first} up to but not including {@code end}. */
    record Request(TrackList tracks, SampleLayers.Key layers, TimeAxis axis, int first, int end) {
        boolean covers(int track) {
            return track >= 0 && (track < tracks.pinnedCount() || (track >= first && track < end));
        }
    }

    final Request request;
    final Profile profile;
    final SampleLayers layers;
    private final TrackList tracks;
    private final Map<Integer, Bars> bars = new HashMap<>();
    private final Map<IntervalKind, Map<Integer, IntervalLane>> lanes = new EnumMap<>(IntervalKind.class);
    private final Int2ObjectOpenHashMap<Bars[]> countingByKey = new Int2ObjectOpenHashMap<>();
    private final long origin;
    private final long binNanos;

    /** Holds the layout of the bins, for passes that have no track in hand. */
    private final Bars bins;

    private double trackScale;

    TimelinePicture(Request request, SampleLayers layers) {
        this.request = request;
        this.layers = layers;
        tracks = request.tracks();
        profile = tracks.counts.profile;
        origin = profile.startNanos();
        TimeAxis axis = request.axis();
        binNanos = Math.max(1, Math.round(axis.nanosPerPixel() * PIXELS_PER_BIN));
        long start = axis.from() / binNanos * binNanos;
        bins = new Bars(start, binNanos, (int) ((axis.to() - 1 - start) / binNanos) + 1);
        IntStream.range(0, tracks.size())
                .filter(request::covers)
                .forEach(track -> bars.put(track, new Bars(start, binNanos, bins.count)));
        if (hasSamples()) {
            addSamples();
        }
        tracks.counts.intervals.forEach(intervals -> addIntervals(intervals.table()));
        addLosses();
        for (int track : bars.keySet()) {
            bars(track).finish();
            if (!tracks.get(track).isSum()) {
                trackScale = Math.max(trackScale, bars(track).peak());
            }
        }
    }

    boolean hasSamples() {
        return layers.measure.event() != Measure.NO_EVENT;
    }

    boolean covers(int track) {
        return request.covers(track);
    }

    Bars bars(int track) {
        return Objects.requireNonNull(bars.get(track));
    }

    /** The profile must have intervals of this kind. */
    IntervalLane lane(int track, IntervalKind kind) {
        return Objects.requireNonNull(Objects.requireNonNull(lanes.get(kind)).get(track));
    }

    /** The cost that fills a track's height. Threads share one scale, which never goes above one CPU. */
    double scale(int track) {
        double ofThreads = layers.measure.isTime() ? Math.min(trackScale, (double) binNanos) : trackScale;
        return switch (tracks.get(track).kind()) {
            case THREAD, CPU -> ofThreads;
            case GROUP -> Math.max(ofThreads, bars(track).peak());
            case PROCESS, EVERYTHING -> bars(track).peak();
        };
    }

    /** Whether a bin's cost is an even share of time, and not that of single samples. */
    boolean showsLoad() {
        return layers.measure.isTime() && ActivitySamples.interval(profile, layers.measure) <= binNanos * WIDEST_SPREAD;
    }

    /** The bars in sight on which a thread counts, or a CPU if those are listed. */
    private List<Bars> barsOf(int thread, int cpu) {
        return Stream.concat(tracks.of(thread, cpu).stream(), Stream.of(tracks.everything()))
                .filter(this::covers)
                .map(this::bars)
                .toList();
    }

    private void addSamples() {
        long interval = ActivitySamples.interval(profile, layers.measure);
        SampleBinner binner = new SampleBinner(tracks, layers, key -> barsOf(key, key));
        if (interval * SMOOTH_SAMPLES > binNanos && interval <= binNanos * WIDEST_SPREAD) {
            binner.spread(bins, interval);
        } else {
            binner.sum(bins);
        }
    }

    private void addIntervals(IntervalTable table) {
        IntervalFilter filter = layers.filter.of(table.kind());
        boolean counted = !hasSamples() && layers.measure.cost().intervals() == table.kind();
        Map<Integer, IntervalLane> ofTrack = new HashMap<>();
        bars.keySet().forEach(track -> ofTrack.put(track, new IntervalLane(request.axis())));
        int[][] drawnOn = new int[profile.threads().size()][];
        Arrays.setAll(
                drawnOn,
                thread -> tracks.perCpu()
                        ? new int[0]
                        : tracks.of(thread, 0).stream()
                                .filter(track -> covers(track) && TrackList.draws(tracks.get(track), table.kind()))
                                .mapToInt(track -> track)
                                .toArray());
        IntervalLane[] byTrack = new IntervalLane[tracks.size()];
        boolean[] showsAll = new boolean[tracks.size()];
        ofTrack.forEach((track, lane) -> {
            byTrack[track] = lane;
            showsAll[track] = !tracks.get(track).isSum() || !table.kind().isOffCpu();
        });
        int end = table.firstRowAtOrAfter(origin + request.axis().to());
        for (int row = 0; row < end; row++) {
            long start = table.start(row) - origin;
            if (start + table.length(row) < request.axis().from() || table.extent(row) == Extent.TOTAL) {
                continue;
            }
            boolean kept = filter.keeps(row);
            for (int track : drawnOn[table.thread(row)]) {
                if (showsAll[track] || standsOut(table, row)) {
                    byTrack[track].add(row, start, table.length(row), kept, kept && table.failed(row));
                }
            }
            if (counted) {
                count(start, countedOn(table.thread(row), table.cpu(row)), table.stack(row), kept);
            }
        }
        ofTrack.values().forEach(lane -> lane.finish((row, kept) -> shadeOf(table, row, kept)));
        lanes.put(table.kind(), ofTrack);
    }

    /** In a group nearly always some thread waits, so it shows only the waits that are long and not idle. */
    private boolean standsOut(IntervalTable table, int row) {
        return table.length(row) >= request.axis().nanosPerPixel() && Shade.of(table, row) != Shade.IDLE;
    }

    private Shade shadeOf(IntervalTable table, int row, boolean kept) {
        Shade plain = Shade.of(table, row);
        if (!kept) {
            return plain == Shade.IDLE ? plain : Shade.EXCLUDED;
        }
        return layers.isLit(table.stack(row)) ? Shade.LIT : plain;
    }

    /** Without samples, the tracks that draw no intervals show how many began. */
    private void count(long start, Bars[] counting, int stack, boolean kept) {
        int bin = bins.binAt(start);
        int layer = !kept ? SampleLayers.EXCLUDED : layers.isLit(stack) ? SampleLayers.LIT_USER : SampleLayers.USER;
        for (int at = 0; bin >= 0 && bin < bins.count && at < counting.length; at++) {
            counting[at].add(bin, layer, 1, Bars.NO_SAMPLE);
        }
    }

    private Bars[] countedOn(int thread, int cpu) {
        int key = tracks.perCpu() ? cpu : thread;
        Bars[] counting = countingByKey.get(key);
        if (counting == null) {
            counting = Stream.concat(tracks.of(thread, cpu).stream(), Stream.of(tracks.everything()))
                    .filter(track -> covers(track) && tracks.get(track).kind() != Track.Kind.THREAD)
                    .map(this::bars)
                    .toArray(Bars[]::new);
            countingByKey.put(key, counting);
        }
        return counting;
    }

    private void addLosses() {
        for (Loss loss : profile.losses()) {
            // A loss is often reported after the last sample.
            int bin = bins.binAt(Math.max(origin, Math.min(profile.endNanos(), loss.timeNanos())) - origin);
            boolean unplaced = tracks.of(loss.thread(), loss.cpu()).isEmpty()
                    && tracks.everything() == TrackList.NONE
                    && tracks.arrangement.find().isBlank();
            if (bin >= 0 && bin < bins.count) {
                (unplaced && covers(0) ? List.of(bars(0)) : barsOf(loss.thread(), loss.cpu()))
                        .forEach(where -> where.lose(bin, loss.count()));
            }
        }
    }
}
