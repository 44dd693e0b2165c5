package offbox.viewer.timeline;

import javafx.scene.paint.Color;
import offbox.profile.WaitReason;
import offbox.viewer.theme.Palette;

/** The colour of a call or a wait, in any theme. It is chosen off the UI thread. */
enum Shade {
    /** As in the Syscalls pane: the names that took the most time have a colour each, and the rest share one. */
    CALL_0,
    CALL_1,
    CALL_2,
    CALL_3,
    CALL_4,
    CALL_5,
    CALL_6,
    OTHER_CALL,
    LIT_CALL,
    EXCLUDED_CALL,
    BLOCKED,
    PREEMPTED,
    ASLEEP,
    LIT_WAIT,
    EXCLUDED_WAIT;

    private static final Shade[] ALL = values();
    private static final double PALE = 0.36;

    static Shade of(TimelineCounts.Intervals intervals, int row, boolean kept, boolean lit) {
        if (!intervals.kind().isOffCpu()) {
            int rank = intervals.index().rank(intervals.table().nameId(row));
            return !kept ? EXCLUDED_CALL : lit ? LIT_CALL : ALL[Math.min(rank, OTHER_CALL.ordinal())];
        }
        if (!kept || lit) {
            return kept ? LIT_WAIT : EXCLUDED_WAIT;
        }
        return switch (WaitReason.of(intervals.table(), row)) {
            case BLOCKED -> BLOCKED;
            case PREEMPTED -> PREEMPTED;
            case SLEEPING, UNKNOWN -> ASLEEP;
        };
    }

    /** Whether a label on it is faint too. */
    boolean isQuiet() {
        return this == EXCLUDED_CALL || this == EXCLUDED_WAIT || this == ASLEEP;
    }

    /** A wide span is pale, for its label's sake; a sliver of a call would then be hard to see. */
    Color colour(Palette palette, boolean sliver) {
        Color background = palette.background();
        return switch (this) {
            case LIT_CALL -> background.interpolate(palette.highlight(), sliver ? 0.8 : PALE);
            case EXCLUDED_CALL -> palette.grid();
            case BLOCKED -> background.interpolate(palette.danger(), PALE);
            case PREEMPTED -> background.interpolate(palette.series(1), PALE);
            case ASLEEP -> background.interpolate(palette.mutedText(), 0.16);
            case LIT_WAIT -> background.interpolate(palette.highlight(), PALE);
            case EXCLUDED_WAIT -> background.interpolate(palette.mutedText(), 0.06);
            default -> background.interpolate(palette.series(ordinal()), sliver ? 0.8 : PALE);
        };
    }
}
