package offbox.viewer.timeline;

import javafx.scene.paint.Color;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.WaitReason;
import offbox.viewer.theme.Palette;

/** The colour of a span, a call or a wait. Orange and blue are left to user and kernel code, as in the flame graph. */
public enum Shade {
    WAITING("waiting", 0xc9bdf0, 0x6f62a8),
    BLOCKED("blocked on I/O", 0xf2b3ae, 0xa8504a),
    PREEMPTED("in the run queue", 0xeadb8c, 0x7d6f1c),
    /** Drawn as a thin line, so that the waits that matter stand out. */
    IDLE("idle", 0x8c959f, 0x636c78),
    SPAN("span", 0xbcc9d8, 0x5f6f82),
    CALL("system call", 0xb4e0cf, 0x2b7a62),
    LIT("selected or found", 0xdfb6f4, 0x9a4fd0),
    EXCLUDED("filtered out", 0xe4e8ed, 0x2a313c);

    private final String meaning;
    private final int light;
    private final int dark;

    Shade(String meaning, int light, int dark) {
        this.meaning = meaning;
        this.light = light;
        this.dark = dark;
    }

    public static Shade of(IntervalKind kind) {
        return kind == IntervalKind.SYSCALL ? CALL : kind.isOffCpu() ? WAITING : SPAN;
    }

    /** Under no filter and no search. */
    public static Shade of(IntervalTable table, int row) {
        if (!table.kind().isOffCpu()) {
            return of(table.kind());
        }
        if (table.label(LabelKeys.IDLE).has(row)) {
            return IDLE;
        }
        return switch (WaitReason.of(table, row)) {
            case BLOCKED -> BLOCKED;
            case PREEMPTED -> PREEMPTED;
            case SLEEPING, UNKNOWN -> WAITING;
        };
    }

    String meaning() {
        return meaning;
    }

    /** As 0xRRGGBB. The theme's text reads on it. */
    public int boxFill(boolean darkTheme) {
        return darkTheme ? dark : light;
    }

    /** A wide box is pale in the light theme, for its label's sake; a sliver would then be hard to see. */
    Color colour(Palette palette, boolean sliver) {
        Color box = Palette.rgb(boxFill(palette.dark()));
        return sliver && this != EXCLUDED ? box.interpolate(Palette.rgb(dark), 0.5) : box;
    }
}
