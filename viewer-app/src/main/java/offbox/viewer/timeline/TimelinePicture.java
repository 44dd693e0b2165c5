package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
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

    /** Which tracks to draw: from {@code first} up to but not including {@code end}. */
    record Request(TrackList tracks, SampleLayers.Key layers, TimeAxis axis, int first, int end) {}

    final Request request;
    final Profile profile;
    final SampleLayers layers;
    private final TrackList tracks;
    private final Bars[] bars;
    private final Map<IntervalKind, IntervalLane[]> lanes = new EnumMap<>(IntervalKind.class);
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
        bars = new Bars[request.end() - request.first()];
        for (int slot = 0; slot < bars.length; slot++) {
            bars[slot] = new Bars(start, binNanos, bins.count);
        }
        if (hasSamples()) {
            addSamples();
        }
        tracks.counts.intervals.forEach(this::addIntervals);
        addLosses();
        for (int slot = 0; slot < bars.length; slot++) {
            bars[slot].finish();
            if (!tracks.get(request.first() + slot).isSum()) {
                trackScale = Math.max(trackScale, bars[slot].peak());
            }
        }
    }

    boolean hasSamples() {
        return layers.measure.event() != Measure.NO_EVENT;
    }

    boolean covers(int track) {
        return track >= request.first() && track < request.end();
    }

    Bars bars(int track) {
        return bars[track - request.first()];
    }

    /** The profile must have intervals of this kind. */
    IntervalLane lane(int track, IntervalKind kind) {
        return Objects.requireNonNull(lanes.get(kind))[track - request.first()];
    }

    /** The cost that fills a track's height. Threads share one scale, which never goes above one CPU. */
    double scale(int track) {
        if (tracks.get(track).isSum()) {
            return bars(track).peak();
        }
        return layers.measure.isTime() ? Math.min(trackScale, (double) binNanos) : trackScale;
    }

    /** Whether a bin's cost is an even share of time, and not that of single samples. */
    boolean showsLoad() {
        return layers.measure.isTime() && samplingInterval() <= binNanos * WIDEST_SPREAD;
    }

    private long samplingInterval() {
        var event = profile.events().get(layers.measure.event());
        if (event.frequency() > 0) {
            return 1_000_000_000 / event.frequency();
        }
        return layers.measure.isTime() ? event.period() : 0;
    }

    private void addSamples() {
        long interval = samplingInterval();
        SampleBinner binner = new SampleBinner(request, layers, bars);
        if (interval * SMOOTH_SAMPLES > binNanos && interval <= binNanos * WIDEST_SPREAD) {
            binner.spread(bins, interval);
        } else {
            binner.sum(bins);
        }
    }

    private void addIntervals(TimelineCounts.Intervals intervals) {
        IntervalTable table = intervals.table();
        IntervalFilter filter = layers.filter.of(table.kind());
        boolean counted = !hasSamples() && layers.measure.cost().intervals() == table.kind();
        IntervalLane[] ofSlot = new IntervalLane[bars.length];
        Arrays.setAll(ofSlot, slot -> new IntervalLane(request.axis()));
        int end = table.firstRowAtOrAfter(origin + request.axis().to());
        for (int row = 0; row < end; row++) {
            long start = table.start(row) - origin;
            if (start + table.length(row) < request.axis().from() || table.extent(row) == Extent.TOTAL) {
                continue;
            }
            int slot = tracks.perCpu() ? -1 : slot(tracks.own(table.thread(row), 0));
            boolean kept = filter.keeps(row);
            if (slot >= 0) {
                ofSlot[slot].add(row, start, table.length(row), kept, kept && table.failed(row));
            }
            if (counted) {
                count(start, table.thread(row), table.cpu(row), table.stack(row), kept);
            }
        }
        for (IntervalLane lane : ofSlot) {
            lane.finish((row, kept) -> Shade.of(intervals, row, kept, layers.isLit(table.stack(row))));
        }
        lanes.put(table.kind(), ofSlot);
    }

    /** Without samples, the tracks that have no lanes show how many intervals began. */
    private void count(long start, int thread, int cpu, int stack, boolean kept) {
        int bin = bins.binAt(start);
        if (bin < 0 || bin >= bins.count) {
            return;
        }
        int layer = !kept ? SampleLayers.EXCLUDED : layers.isLit(stack) ? SampleLayers.LIT_USER : SampleLayers.USER;
        count(tracks.perCpu() ? tracks.own(thread, cpu) : tracks.process(thread), bin, layer);
        count(tracks.everything(), bin, layer);
    }

    private void count(int track, int bin, int layer) {
        if (covers(track)) {
            bars(track).add(bin, layer, 1, Bars.NO_SAMPLE);
        }
    }

    private void addLosses() {
        for (Loss loss : profile.losses()) {
            // A loss is often reported after the last sample.
            int bin = bins.binAt(Math.max(origin, Math.min(profile.endNanos(), loss.timeNanos())) - origin);
            int[] where = {tracks.own(loss.thread(), loss.cpu()), tracks.process(loss.thread()), tracks.everything()};
            if (where[0] == TrackList.NONE && where[1] == TrackList.NONE && where[2] == TrackList.NONE) {
                where[0] = tracks.arrangement.find().isBlank() ? 0 : TrackList.NONE;
            }
            for (int track : where) {
                if (bin >= 0 && bin < bins.count && covers(track)) {
                    bars(track).lose(bin, loss.count());
                }
            }
        }
    }

    /** Negative if the track is not in sight. */
    private int slot(int track) {
        return track < request.end() ? track - request.first() : -1;
    }
}
