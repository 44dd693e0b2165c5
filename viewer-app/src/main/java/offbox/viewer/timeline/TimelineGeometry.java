package offbox.viewer.timeline;

import java.util.List;
import offbox.profile.IntervalKind;
import org.jspecify.annotations.Nullable;

/**
 * Where things lie on the timeline's canvas: a ruler on top, names on the left, and tracks of one height.
 *
 * @param lanes the kinds of interval that have a lane of their own under each thread's bars; the others share the bars' band
 */
record TimelineGeometry(
        TrackList tracks, TimeAxis axis, double height, double scroll, int trackHeight, List<IntervalKind> lanes) {
    static final double NAMES = 208;
    static final double RULER = 30;
    static final double GUTTER = 10;

    private static final int SQUEEZED_TRACK = 16;
    private static final int USUAL_TRACK = 20;
    private static final int ROOMY_TRACK = 26;
    private static final int HIGHEST_TRACK = 56;
    private static final int LANE = 16;
    private static final int TRACKS_AT_FIRST = 12;
    /** Where on a track the intervals of one kind are drawn. */
    record Band(double top, double height) {}

    /** Tracks grow to fill spare height, and shrink a little if that saves scrolling. */
    static TimelineGeometry of(TrackList tracks, TimeAxis axis, double height, double scroll) {
        List<IntervalKind> lanes = lanesOf(tracks);
        int lane = LANE * lanes.size();
        int room = (int) ((height - RULER) / Math.max(1, tracks.size()));
        int trackHeight = room >= SQUEEZED_TRACK + lane ? Math.min(HIGHEST_TRACK, room) : USUAL_TRACK + lane;
        double range = Math.max(0, (double) tracks.size() * trackHeight - (height - RULER));
        return new TimelineGeometry(
                tracks, axis, height, Math.rint(Math.max(0, Math.min(range, scroll))), trackHeight, lanes);
    }

    /** Room for a dozen tracks at most. A small window gives less. */
    static double preferredHeight(TrackList tracks) {
        return RULER
                + Math.max(2, Math.min(TRACKS_AT_FIRST, tracks.size()))
                        * (ROOMY_TRACK + LANE * lanesOf(tracks).size());
    }

    double scrollRange() {
        return Math.max(0, (double) tracks.size() * trackHeight - (height - RULER));
    }

    int firstInSight() {
        return (int) (scroll / trackHeight);
    }

    int endInSight() {
        return (int) Math.min(tracks.size(), Math.ceil((scroll + Math.max(0, height - RULER)) / trackHeight));
    }

    double top(int track) {
        return RULER + (double) track * trackHeight - scroll;
    }

    double middle(int track) {
        return top(track) + Math.floor(trackHeight / 2.0);
    }

    /** {@link TrackList#NONE} on the ruler and below the last track. */
    int trackAt(double y) {
        int track = (int) ((y - RULER + scroll) / trackHeight);
        return y >= RULER && track < tracks.size() ? track : TrackList.NONE;
    }

    /** Whole pixels, and not so far outside that a rectangle would be slow to draw. */
    double x(long time) {
        return NAMES + Math.rint(Math.max(-2, Math.min(axis.width() + 2, axis.x(time))));
    }

    long time(double x) {
        return axis.time(x - NAMES);
    }

    double right() {
        return NAMES + axis.width();
    }

    /** The height of a track's bars and waits. */
    int bandHeight(Track track) {
        return trackHeight - (track.kind() == Track.Kind.THREAD ? LANE * lanes.size() : 0);
    }

    Band band(int track, IntervalKind kind) {
        int bars = bandHeight(tracks.get(track));
        int lane = lanes.indexOf(kind);
        return lane < 0 ? new Band(top(track) + 2, bars - 4) : new Band(top(track) + bars + lane * LANE, LANE - 2);
    }
    /** The kind whose own lane lies at a height in a track; null among the bars. */
    @Nullable
    IntervalKind laneAt(int track, double y) {
        double below = y - top(track) - bandHeight(tracks.get(track));
        return below < 0 || lanes.isEmpty() ? null : lanes.get(Math.min(lanes.size() - 1, (int) (below / LANE)));
    }

    /** Waits lie between the samples. Where there are neither, the first other kind takes their place. */
    private static List<IntervalKind> lanesOf(TrackList tracks) {
        List<IntervalKind> kinds = tracks.counts.intervals.stream()
                .map(TimelineCounts.Intervals::kind)
                .toList();
        boolean bandTaken = tracks.counts.hasActivity || kinds.stream().anyMatch(IntervalKind::isOffCpu);
        return kinds.stream()
                .filter(kind -> !kind.isOffCpu() && !tracks.perCpu())
                .skip(bandTaken ? 0 : 1)
                .toList();
    }
}
