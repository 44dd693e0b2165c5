package offbox.viewer.timeline;

import java.util.function.IntPredicate;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.viewer.state.Selection;
import org.jspecify.annotations.Nullable;

/** What lies under the pointer on a track.
 *
 * @param intervals null for a bin of the track's bars
 * @param index that bin, or a row of the intervals
 */
record Hit(TimelinePicture picture, int track, TimelineCounts.@Nullable Intervals intervals, int index) {
    private static final int REACH_BINS = 2;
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
        int lost = nearest(bars, bin, near -> bars.lost(near) > 0);
        if (bars.lost(lost) > 0) {
            return new Hit(picture, track, null, lost);
        }
        IntervalKind lane = geometry.laneAt(track, y);
        boolean idle = bars.upTo(bin, SampleLayers.EXCLUDED) == 0;
        for (TimelineCounts.Intervals intervals : geometry.tracks().counts.intervals) {
            IntervalKind kind = intervals.kind();
            boolean here = kind.isOffCpu()
                    ? idle && lane == null
                    : kind == lane
                            || (lane == null && !geometry.tracks().laneKinds.contains(kind));
            int row = here ? picture.lane(track, kind).rowAt(time, !kind.isOffCpu()) : IntervalLane.EMPTY;
            if (row != IntervalLane.EMPTY) {
                return new Hit(picture, track, intervals, row);
            }
        }
        return new Hit(picture, track, null, nearest(bars, bin, near -> bars.upTo(near, SampleLayers.EXCLUDED) > 0));
    }
    /** The wanted bin within reach, or else the given one. */
    private static int nearest(Bars bars, int bin, IntPredicate wanted) {
        for (int step = 0; step <= 2 * REACH_BINS; step++) {
            int near = bin + IntervalLane.outwards(step);
            if (near >= 0 && near < bars.count && wanted.test(near)) {
                return near;
            }
        }
        return bin;
    }

    Track owner() {
        return picture.request.tracks().get(track);
    }

    /** Of a bin. */
    int sample() {
        return picture.sample(track, index);
    }

    Selection.@Nullable Interval interval() {
        return intervals == null ? null : new Selection.Interval(intervals.kind(), index);
    }

    /** Never empty. That of a bin takes in the sample which was spread into it. */
    TimeRange range() {
        Profile profile = picture.profile;
        if (intervals != null) {
            long start = intervals.table().start(index);
            return TimeRange.onClock(
                    profile, start, Math.max(start + 1, intervals.table().end(index)));
        }
        Bars bars = picture.bars(track);
        int sample = sample();
        long taken = sample == SampleBinner.NO_SAMPLE
                ? bars.time(index)
                : profile.samples().time(sample) - profile.startNanos();
        return new TimeRange(Math.min(taken, bars.time(index)), Math.max(taken + 1, bars.time(index + 1)));
    }

    Selection selection() {
        if (intervals != null) {
            return Selection.ofInterval(picture.profile, intervals.kind(), index);
        }
        int sample = sample();
        return sample == SampleBinner.NO_SAMPLE ? Selection.NONE : Selection.ofSample(picture.profile, sample);
    }
}
