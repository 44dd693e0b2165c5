package offbox.viewer.timeline;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.analysis.ActivitySamples;
import offbox.analysis.query.Measure;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Loss;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** The tracks in sight, reduced to a few numbers a pixel. Made off the UI thread. */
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
    private final @Nullable SampleBinner binner;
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
        binner = hasSamples() ? addSamples() : null;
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

    /** See {@link SampleBinner#lastSample}. */
    int sample(int track, int bin) {
        return binner == null ? SampleBinner.NO_SAMPLE : binner.lastSample(bars(track), bin);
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

    private SampleBinner addSamples() {
        long interval = ActivitySamples.interval(profile, layers.measure);
        SampleBinner binner = new SampleBinner(tracks, layers, key -> barsOf(key, key));
        if (interval * SMOOTH_SAMPLES > binNanos && interval <= binNanos * WIDEST_SPREAD) {
            binner.spread(bins, interval);
        } else {
            binner.sum(bins);
        }
        return binner;
    }

    private void addIntervals(IntervalTable table) {
        boolean counted = !hasSamples() && layers.measure.cost().intervals() == table.kind();
        IntervalBinner binning = new IntervalBinner(request, layers, table, bars);
        lanes.put(table.kind(), binning.lanes());
        if (counted) {
            binning.count(bins);
        }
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
