package offbox.viewer.timeline;

import offbox.analysis.intervals.Callers;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;
import offbox.viewer.state.Selection;
import org.jspecify.annotations.Nullable;

/**
 * What lies under the pointer on a track.
 *
 * @param index a bin of the track's bars, or a row of the profile's calls or waits
 */
record Hit(TimelinePicture picture, int track, Kind kind, int index) {
    private static final int REACH_BINS = 2;

    enum Kind {
        BIN,
        CALL,
        WAIT
    }

    /** Null outside the tracks, and where they are not drawn yet. */
    static @Nullable Hit at(TimelinePicture picture, TimelineGeometry geometry, double x, double y) {
        int track = geometry.trackAt(y);
        if (x < TimelineGeometry.NAMES || x >= geometry.right() || !picture.covers(track)) {
            return null;
        }
        long time = geometry.time(x);
        Bars bars = picture.bars(track);
        int bin = bars.binAt(time);
        if (bin < 0 || bin >= bars.count) {
            return null;
        }
        for (int step = 0; step <= 2 * REACH_BINS; step++) {
            int near = bin + IntervalLane.outwards(step);
            if (near >= 0 && near < bars.count && bars.lost(near) > 0) {
                return new Hit(picture, track, Kind.BIN, near);
            }
        }
        boolean inLane =
                y - geometry.top(track) >= geometry.bandHeight(geometry.tracks().get(track));
        int call = inLane || geometry.callLane() == 0 ? picture.calls(track).rowAt(time, true) : IntervalLane.EMPTY;
        if (call != IntervalLane.EMPTY) {
            return new Hit(picture, track, Kind.CALL, call);
        }
        int wait = picture.waits(track).rowAt(time, false);
        if (wait != IntervalLane.EMPTY && bars.upTo(bin, SampleLayers.EXCLUDED) == 0) {
            return new Hit(picture, track, Kind.WAIT, wait);
        }
        for (int step = 0; step <= 2 * REACH_BINS; step++) {
            int near = bin + IntervalLane.outwards(step);
            if (near >= 0 && near < bars.count && bars.upTo(near, SampleLayers.EXCLUDED) > 0) {
                return new Hit(picture, track, Kind.BIN, near);
            }
        }
        return new Hit(picture, track, Kind.BIN, bin);
    }

    Track owner() {
        return picture.request.tracks().get(track);
    }

    /** Never empty. That of a bin takes in the sample which was spread into it. */
    TimeRange range() {
        Profile profile = picture.profile;
        return switch (kind) {
            case CALL ->
                lasting(profile.syscalls().start(index), profile.syscalls().span(index));
            case WAIT -> lasting(profile.waits().start(index), profile.waits().duration(index));
            case BIN -> {
                Bars bars = picture.bars(track);
                int sample = bars.sample(index);
                long taken = sample == Bars.NO_SAMPLE
                        ? bars.time(index)
                        : profile.samples().time(sample) - profile.startNanos();
                yield new TimeRange(Math.min(taken, bars.time(index)), Math.max(taken + 1, bars.time(index + 1)));
            }
        };
    }

    Selection selection() {
        return switch (kind) {
            case CALL -> Selection.ofSyscall(picture.profile, index);
            case WAIT -> {
                int stack = picture.profile.waits().stack(index);
                int caller = Callers.ofStack(picture.profile, stack);
                Selection wait = Selection.ofStack(picture.profile, stack);
                yield caller == Callers.NONE ? wait : wait.withFunction(caller);
            }
            case BIN -> {
                int sample = picture.bars(track).sample(index);
                yield sample == Bars.NO_SAMPLE ? Selection.NONE : Selection.ofSample(picture.profile, sample);
            }
        };
    }

    private TimeRange lasting(long start, long nanos) {
        return TimeRange.onClock(picture.profile, start, start + Math.max(1, nanos));
    }
}
