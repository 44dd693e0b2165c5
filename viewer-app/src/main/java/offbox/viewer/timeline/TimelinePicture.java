package offbox.viewer.timeline;

import offbox.analysis.query.Measure;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.SyscallTable;
import offbox.profile.WaitTable;

/** The tracks in sight, reduced to a few numbers a pixel by one pass over the time in sight. Made off the UI thread. */
final class TimelinePicture {
    private static final double PIXELS_PER_BIN = 2;
    /** Samples that are further apart than this many bins show as single ticks. */
    private static final int WIDEST_SPREAD = 4;
    /** With this many samples to a bin, one more or less does not show, and none needs spreading. */
    private static final int SMOOTH_SAMPLES = 24;

    /** Which tracks to draw: from {@code first} up to but not including {@code end}. */
    record Request(TrackList tracks, SampleLayers.Key tint, TimeAxis axis, int first, int end) {}

    final Request request;
    final Profile profile;
    final SampleLayers tint;
    private final TrackList tracks;
    private final Bars[] bars;
    private final IntervalLane[] calls;
    private final IntervalLane[] waits;
    private final long origin;
    private final long binNanos;
    /** Holds the layout of the bins, for passes that have no track in hand. */
    private final Bars bins;

    private double trackScale;

    TimelinePicture(Request request, SampleLayers tint) {
        this.request = request;
        this.tint = tint;
        tracks = request.tracks();
        profile = tracks.census.profile;
        origin = profile.startNanos();
        TimeAxis axis = request.axis();
        binNanos = Math.max(1, Math.round(axis.nanosPerPixel() * PIXELS_PER_BIN));
        long start = axis.from() / binNanos * binNanos;
        bins = new Bars(start, binNanos, (int) ((axis.to() - 1 - start) / binNanos) + 1);
        bars = new Bars[request.end() - request.first()];
        calls = new IntervalLane[bars.length];
        waits = new IntervalLane[bars.length];
        for (int slot = 0; slot < bars.length; slot++) {
            bars[slot] = new Bars(start, binNanos, bins.count);
            calls[slot] = new IntervalLane(axis);
            waits[slot] = new IntervalLane(axis);
        }
        if (hasSamples()) {
            addSamples();
        }
        addCalls();
        addWaits();
        addLosses();
        for (int slot = 0; slot < bars.length; slot++) {
            bars[slot].finish();
            calls[slot].finish(this::shadeOfCall);
            waits[slot].finish(this::shadeOfWait);
            if (!tracks.get(request.first() + slot).isSum()) {
                trackScale = Math.max(trackScale, bars[slot].peak());
            }
        }
    }

    boolean hasSamples() {
        return tint.measure.event() != Measure.NO_EVENT;
    }

    boolean covers(int track) {
        return track >= request.first() && track < request.end();
    }

    Bars bars(int track) {
        return bars[track - request.first()];
    }

    IntervalLane calls(int track) {
        return calls[track - request.first()];
    }

    IntervalLane waits(int track) {
        return waits[track - request.first()];
    }

    /** The cost that fills a track's height. Threads share one scale, which never goes above one CPU. */
    double scale(int track) {
        if (tracks.get(track).isSum()) {
            return bars(track).peak();
        }
        return tint.measure.isTime() ? Math.min(trackScale, (double) binNanos) : trackScale;
    }

    /** Whether a bin's cost is an even share of time, and not that of single samples. */
    boolean showsLoad() {
        return tint.measure.isTime() && samplingInterval() <= binNanos * WIDEST_SPREAD;
    }

    private long samplingInterval() {
        var event = profile.events().get(tint.measure.event());
        if (event.frequency() > 0) {
            return 1_000_000_000 / event.frequency();
        }
        return tint.measure.isTime() ? event.period() : 0;
    }

    private void addSamples() {
        long interval = samplingInterval();
        SampleBinner binner = new SampleBinner(request, tint, bars);
        if (interval * SMOOTH_SAMPLES > binNanos && interval <= binNanos * WIDEST_SPREAD) {
            binner.spread(bins, interval);
        } else {
            binner.sum(bins);
        }
    }

    private void addCalls() {
        SyscallTable table = profile.syscalls();
        int end = table.firstRowAtOrAfter(origin + request.axis().to());
        for (int row = 0; row < end; row++) {
            long start = table.start(row) - origin;
            if (start + table.span(row) < request.axis().from()) {
                continue;
            }
            int slot = tracks.perCpu() ? -1 : slot(tracks.own(table.thread(row), 0));
            boolean kept = tint.filter.keepsSyscall(row);
            if (slot >= 0) {
                calls[slot].add(row, start, table.span(row), kept, kept && table.failed(row));
            }
            if (!hasSamples()) {
                count(start, table.thread(row), table.cpu(row), table.stack(row), kept);
            }
        }
    }

    private void addWaits() {
        WaitTable table = profile.waits();
        boolean counted = !hasSamples() && profile.syscalls().size() == 0;
        int end = table.firstRowAtOrAfter(origin + request.axis().to());
        for (int row = 0; row < end; row++) {
            long start = table.start(row) - origin;
            if (start + table.duration(row) < request.axis().from() || table.extent(row) == WaitTable.Extent.TOTAL) {
                continue;
            }
            int slot = tracks.perCpu() ? -1 : slot(tracks.own(table.thread(row), 0));
            if (slot >= 0) {
                waits[slot].add(row, start, table.duration(row), tint.filter.keepsWait(row), false);
            }
            if (counted) {
                count(start, table.thread(row), table.cpu(row), table.stack(row), tint.filter.keepsWait(row));
            }
        }
    }

    /** Without samples, the tracks that have no spans show how many calls or waits began. */
    private void count(long start, int thread, int cpu, int stack, boolean kept) {
        int bin = bins.binAt(start);
        if (bin < 0 || bin >= bins.count) {
            return;
        }
        int layer = !kept ? SampleLayers.EXCLUDED : tint.isLit(stack) ? SampleLayers.LIT_USER : SampleLayers.USER;
        count(tracks.perCpu() ? tracks.own(thread, cpu) : tracks.process(thread), bin, layer);
        count(tracks.everything(), bin, layer);
    }

    private void count(int track, int bin, int layer) {
        if (covers(track)) {
            bars(track).add(bin, layer, 1, Bars.NO_SAMPLE);
        }
    }

    private Shade shadeOfCall(int row, boolean kept) {
        SyscallTable table = profile.syscalls();
        return Shade.ofCall(tracks.census.callIndex.rank(table.nameId(row)), kept, tint.isLit(table.stack(row)));
    }

    private Shade shadeOfWait(int row, boolean kept) {
        return Shade.ofWait(
                profile.waits().kind(row), kept, tint.isLit(profile.waits().stack(row)));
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
