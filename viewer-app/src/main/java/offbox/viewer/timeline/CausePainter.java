package offbox.viewer.timeline;

import javafx.scene.paint.Color;
import offbox.profile.RecordedThread;
import offbox.profile.causes.Cause;
import offbox.text.Units;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.CauseChain;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;

/** Draws the causes of the selected wait in rows under its track, each thread below the one that waited for it. */
final class CausePainter {
    private static final double ROW = TimelineGeometry.INSET_ROW;
    private static final double NAMES = TimelineGeometry.NAMES;

    private final TextFitter fitter;

    CausePainter(TextFitter fitter) {
        this.fitter = fitter;
    }

    /** @param selected the link that is selected */
    void paint(Surface graphics, TimelineGeometry geometry, CauseChain chain, int selected, Palette palette) {
        int track = geometry.inset().track();
        double width = geometry.right() + TimeAxis.RIGHT;
        graphics.setFill(palette.selection());
        graphics.fillRect(0, geometry.bottom(track), width, geometry.inset().rows() * ROW);
        graphics.setFont(Fonts.TINY);
        for (int link = 1; link < chain.size(); link++) {
            double top = geometry.bottom(track) + (link - 1) * ROW;
            paintName(
                    graphics,
                    chain.thread(link),
                    TimelinePainter.nameLeft(geometry.tracks().get(track)),
                    top,
                    palette);
            double left = Math.max(NAMES, geometry.x(chain.range(link).fromNanos()));
            double right =
                    Math.min(geometry.right(), geometry.x(chain.range(link).toNanos()));
            boolean inView = right >= left;
            if (inView) {
                right = Math.max(right, left + 2);
                graphics.setFill(colour(chain, link, palette));
                graphics.fillRect(left, top + 2, right - left, ROW - 4);
                graphics.setFill(palette.text());
                // The wake-up goes from its end to the thread above.
                graphics.fillRect(
                        right - 1,
                        link == 1 ? geometry.middle(track) : top - ROW / 2,
                        1,
                        link == 1 ? top + ROW / 2 - geometry.middle(track) : ROW);
                if (link == selected) {
                    graphics.frame(left, top + 1, right - left, ROW - 2);
                }
            }
            label(
                    graphics,
                    chain.doing(link) + "  " + amount(chain.link(link)),
                    inView ? left : NAMES,
                    inView ? right : NAMES,
                    geometry.right(),
                    top + ROW / 2,
                    palette);
        }
    }

    private void paintName(Surface graphics, RecordedThread thread, double left, double top, Palette palette) {
        String tid = Integer.toString(thread.tid());
        graphics.setFill(palette.mutedText());
        graphics.fillRect(left, top + 2, 1, ROW / 2 - 1);
        graphics.fillRect(left, top + ROW / 2, Spacing.S, 1);
        graphics.fillText(tid, NAMES - Spacing.S - fitter.width(tid), top + ROW / 2);
        graphics.setFill(palette.text());
        graphics.fillText(
                fitter.fit("for " + thread.name(), NAMES - left - fitter.width(tid) - 2 * Spacing.M),
                left + Spacing.M,
                top + ROW / 2);
    }

    /** In the box, or on the side of it that has the most room. */
    private void label(
            Surface graphics, String text, double left, double right, double end, double y, Palette palette) {
        double needed = fitter.width(text) + 2 * Spacing.XS;
        double beside = Math.max(end - right, left - NAMES);
        if (right - left >= Math.min(needed, beside)) {
            graphics.setFill(palette.onFill());
            graphics.fillText(fitter.fit(text, right - left - 2 * Spacing.XS), left + Spacing.XS, y);
            return;
        }
        String fitted = fitter.fit(text, beside - 2 * Spacing.XS);
        graphics.setFill(palette.text());
        graphics.fillText(
                fitted,
                end - right >= Math.min(needed, beside) ? right + Spacing.XS : left - Spacing.XS - fitter.width(fitted),
                y);
    }

    private static Color colour(CauseChain chain, int link, Palette palette) {
        Cause cause = chain.link(link);
        return switch (cause.kind()) {
            case RUNNING -> palette.user().interpolate(palette.background(), 0.4);
            case PREEMPTED -> Shade.PREEMPTED.colour(palette, false);
            case UNKNOWN -> palette.border();
            case WAITING ->
                (cause.waitRow() != Cause.NO_WAIT
                                        && Shade.of(chain.analyzer().profile().waits(), cause.waitRow())
                                                == Shade.BLOCKED
                                ? Shade.BLOCKED
                                : Shade.WAITING)
                        .colour(palette, false);
        };
    }

    /** A thread that ran with breaks accounts for only a part of its box. */
    private static String amount(Cause cause) {
        long box = cause.end() - cause.start();
        return Units.duration(cause.nanos())
                + (cause.nanos() < 0.9 * (double) box ? " of these " + Units.duration(box) : "");
    }
}
