package offbox.viewer.timeline;

/**
 * Where things lie on the timeline's canvas: a ruler on top, names on the left, and tracks of one height.
 *
 * @param callLane the height of the lane for system calls under each track's bars; 0 if they share the track
 */
record TimelineGeometry(TrackList tracks, TimeAxis axis, double height, double scroll, int trackHeight, int callLane) {
    static final double NAMES = 208;
    static final double RULER = 30;
    static final double GUTTER = 10;

    private static final int SQUEEZED_TRACK = 16;
    private static final int USUAL_TRACK = 20;
    private static final int ROOMY_TRACK = 26;
    private static final int HIGHEST_TRACK = 56;
    private static final int CALL_LANE = 16;
    private static final int TRACKS_AT_FIRST = 12;

    /** Tracks grow to fill spare height, and shrink a little if that saves scrolling. */
    static TimelineGeometry of(TrackList tracks, TimeAxis axis, double height, double scroll) {
        int lane = callLane(tracks);
        int room = (int) ((height - RULER) / Math.max(1, tracks.size()));
        int trackHeight = room >= SQUEEZED_TRACK + lane ? Math.min(HIGHEST_TRACK, room) : USUAL_TRACK + lane;
        double range = Math.max(0, (double) tracks.size() * trackHeight - (height - RULER));
        return new TimelineGeometry(
                tracks, axis, height, Math.rint(Math.max(0, Math.min(range, scroll))), trackHeight, lane);
    }

    /** Room for a dozen tracks at most. A small window gives less. */
    static double preferredHeight(TrackList tracks) {
        return RULER + Math.max(2, Math.min(TRACKS_AT_FIRST, tracks.size())) * (ROOMY_TRACK + callLane(tracks));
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
        return trackHeight - (track.kind() == Track.Kind.THREAD ? callLane : 0);
    }

    private static int callLane(TrackList tracks) {
        var profile = tracks.census.profile;
        boolean shared = tracks.census.hasActivity || profile.waits().size() > 0;
        return shared && profile.syscalls().size() > 0 && !tracks.perCpu() ? CALL_LANE : 0;
    }
}
