package offbox.viewer.timeline;

import offbox.profile.IntervalKind;
import org.jspecify.annotations.Nullable;

/**
 * Where things lie on the timeline's canvas: a ruler on top, names on the left, and tracks of a band and some lanes.
 *
 * @param height without the legend
 * @param legend the height of the legend below the tracks
 * @param band the height of a track's bars and waits
 * @param roomy lanes of system calls are high enough for labels
 */
record TimelineGeometry(
        TrackList tracks,
        TimeAxis axis,
        double height,
        double legend,
        double scroll,
        int band,
        boolean roomy,
        Inset inset) {
    static final double NAMES = TimeAxis.LEFT;
    static final double RULER = 30;
    static final double LEGEND = 18;
    static final int INSET_ROW = 20;

    private static final int SQUEEZED_BAND = 16;
    private static final int USUAL_BAND = 18;
    private static final int ROOMY_BAND = 26;
    private static final int HIGHEST_BAND = 56;
    private static final int LANE = 15;
    private static final int THIN_LANE = 6;
    private static final int TRACKS_AT_FIRST = 12;

    /** Where on a track the intervals of one kind are drawn. */
    record Band(double top, double height) {}

    /** Rows that open under one track, for the causes of the selected wait. */
    record Inset(int track, int rows) {
        static final Inset NONE = new Inset(TrackList.NONE, 0);
    }

    /** Tracks grow to fill spare height, and shrink a little if that saves scrolling. An inset changes no size. */
    static TimelineGeometry of(TrackList tracks, TimeAxis axis, double canvasHeight, double scroll, Inset inset) {
        // Where there is hardly room for two tracks, they matter more than the legend.
        double legend = canvasHeight < RULER + 2 * USUAL_BAND + LEGEND ? 0 : legendHeight(tracks);
        double height = canvasHeight - legend;
        int count = Math.max(1, tracks.size());
        boolean roomy = (height - RULER - lanesAbove(tracks, tracks.size(), true)) / count >= USUAL_BAND;
        int room = (int) ((height - RULER - lanesAbove(tracks, tracks.size(), roomy)) / count);
        int band = room >= SQUEEZED_BAND ? Math.min(HIGHEST_BAND, room) : USUAL_BAND;
        double range = new TimelineGeometry(tracks, axis, height, legend, 0, band, roomy, inset).scrollRange();
        return new TimelineGeometry(
                tracks, axis, height, legend, Math.rint(Math.max(0, Math.min(range, scroll))), band, roomy, inset);
    }

    /** Room for a dozen tracks at most. A small window gives less. */
    static double preferredHeight(TrackList tracks) {
        int shown = Math.min(TRACKS_AT_FIRST, tracks.size());
        return RULER + Math.max(2, shown) * ROOMY_BAND + lanesAbove(tracks, shown, true) + legendHeight(tracks);
    }

    /** The few colours of a recording without intervals are explained in the ruler. */
    static double legendHeight(TrackList tracks) {
        return tracks.counts.intervals.isEmpty() ? 0 : LEGEND;
    }

    private static int laneHeight(IntervalKind kind, boolean roomy) {
        return roomy || kind != IntervalKind.SYSCALL ? LANE : THIN_LANE;
    }

    private static double lanesAbove(TrackList tracks, int track, boolean roomy) {
        double pixels = 0;
        for (int lane = 0; lane < tracks.laneKinds.size(); lane++) {
            pixels += tracks.lanesAbove(track, lane) * laneHeight(tracks.laneKinds.get(lane), roomy);
        }
        return pixels;
    }

    private double unscrolledTop(int track) {
        return RULER
                + (double) track * band
                + lanesAbove(tracks, track, roomy)
                + (track > inset.track() ? inset.rows() * INSET_ROW : 0);
    }

    double scrollRange() {
        return Math.max(0, unscrolledTop(tracks.size()) - height);
    }

    /** How many pinned tracks stay in place. If they would leave the others no room, all scroll. */
    int fixed() {
        return unscrolledTop(tracks.pinnedCount()) + 2 * band <= height ? tracks.pinnedCount() : 0;
    }

    /** Where the tracks that scroll come into sight. */
    double scrolledTop() {
        return unscrolledTop(fixed());
    }

    /** Of the tracks that scroll. */
    int firstInSight() {
        return Math.max(fixed(), lastAbove(scrolledTop() + scroll));
    }

    int endInSight() {
        return Math.min(tracks.size(), lastAbove(height - 1 + scroll) + 1);
    }

    double top(int track) {
        return unscrolledTop(track) - (track < fixed() ? 0 : scroll);
    }

    /** Without an inset. */
    double bottom(int track) {
        return top(track) + band + lanesAbove(tracks, track + 1, roomy) - lanesAbove(tracks, track, roomy);
    }

    double middle(int track) {
        return top(track) + Math.floor(band / 2.0);
    }

    /** {@link TrackList#NONE} on the ruler, in an inset and below the last track. */
    int trackAt(double y) {
        int track = holderOf(y);
        return track != TrackList.NONE && y < bottom(track) ? track : TrackList.NONE;
    }

    /** The row of the inset at a height, or -1. */
    int insetRowAt(double y) {
        int track = holderOf(y);
        int row = track == TrackList.NONE || track != inset.track()
                ? -1
                : (int) Math.floor((y - bottom(track)) / INSET_ROW);
        return row >= 0 && row < inset.rows() ? row : -1;
    }

    private int holderOf(double y) {
        return y < RULER || y >= height ? TrackList.NONE : lastAbove(y < scrolledTop() ? y : y + scroll);
    }

    private int lastAbove(double unscrolledY) {
        int low = 0;
        int high = tracks.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (unscrolledTop(middle) <= unscrolledY) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    double x(long time) {
        return axis.paneX(time);
    }

    double xOfClock(long time) {
        return x(time - tracks.counts.profile.startNanos());
    }

    long time(double x) {
        return axis.time(x - NAMES);
    }

    double right() {
        return NAMES + axis.width();
    }

    /** Null if the track does not show this kind. */
    @Nullable
    Band band(int track, IntervalKind kind) {
        if (!tracks.laneKinds.contains(kind)) {
            return TrackList.draws(tracks.get(track), kind) ? new Band(top(track) + 2, band - 4) : null;
        }
        int wanted = tracks.laneKinds.indexOf(kind);
        double top = top(track) + band;
        for (int lane = 0; lane < wanted; lane++) {
            top += tracks.hasLane(track, lane) ? laneHeight(tracks.laneKinds.get(lane), roomy) : 0;
        }
        return tracks.hasLane(track, wanted) ? new Band(top - 1, laneHeight(kind, roomy) - 1) : null;
    }

    /** The kind whose own lane lies at a height in a track; null among the bars. */
    @Nullable
    IntervalKind laneAt(int track, double y) {
        IntervalKind found = null;
        for (IntervalKind kind : tracks.laneKinds) {
            Band lane = band(track, kind);
            found = lane != null && y >= lane.top() ? kind : found;
        }
        return found;
    }
}
