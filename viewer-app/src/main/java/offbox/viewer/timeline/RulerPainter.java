package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.paint.Color;
import offbox.analysis.query.TimeRange;
import offbox.text.Units;
import offbox.viewer.chart.Tick;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;
import org.jspecify.annotations.Nullable;

/** Draws the strip above the tracks: times, the length of the time filter, the place of a zoom, and what colours mean. */
final class RulerPainter {
    private static final double NAMES = TimelineGeometry.NAMES;
    private static final double RULER = TimelineGeometry.RULER;
    private static final double MIDDLE = RULER - Spacing.M;
    private static final double SWATCH = 8;

    private final TextFitter tiny;

    private record Meaning(String word, Color colour) {}

    RulerPainter(TextFitter tiny) {
        this.tiny = tiny;
    }

    void paint(Surface graphics, TimelinePainter.View view, double width, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        TimeAxis axis = geometry.axis();
        TimeRange time = view.filter().time();
        graphics.setFill(palette.surface());
        graphics.fillRect(0, 0, width, RULER);
        graphics.setFont(Fonts.TINY);
        double left = Math.max(NAMES, geometry.x(time.fromNanos()));
        double right = Math.min(geometry.right(), geometry.x(time.toNanos()));
        boolean filtered = !time.isAll() && right >= left;
        if (filtered) {
            graphics.setFill(palette.selection());
            graphics.fillRect(left - 1, 0, right - left + 2, RULER);
        }
        double free = paintKey(graphics, meanings(view.picture(), palette), width, palette);
        String length =
                filtered ? Units.duration(Math.min(axis.length(), time.toNanos()) - Math.max(0, time.fromNanos())) : "";
        double badge = Math.ceil(tiny.width(length)) + Spacing.M;
        double badgeLeft = Math.rint(Math.max(NAMES, Math.min(free - badge, (left + right - badge) / 2)));
        for (Tick tick : axis.ticks()) {
            double x = geometry.x((long) tick.value());
            double end = x + Spacing.XS + tiny.width(tick.label());
            if (x < free) {
                graphics.setFill(palette.border());
                graphics.fillRect(x, RULER - Spacing.S, 1, Spacing.S);
            }
            if (end < free && !(filtered && end > badgeLeft - 2 && x < badgeLeft + badge)) {
                graphics.setFill(palette.mutedText());
                graphics.fillText(tick.label(), x + Spacing.XS, MIDDLE);
            }
        }
        if (filtered) {
            graphics.setFill(palette.accent());
            graphics.fillRoundRect(badgeLeft, MIDDLE - 8, badge, 16, 16);
            graphics.setFill(palette.background());
            graphics.fillText(length, badgeLeft + Spacing.M / 2, MIDDLE);
        }
        graphics.setFill(palette.border());
        graphics.fillRect(0, RULER - 1, width, 1);
        if (axis.isZoomed()) {
            double pixelsPerNano = axis.width() / axis.length();
            double shown = Math.max(Spacing.S, (axis.to() - axis.from()) * pixelsPerNano);
            graphics.setFill(palette.accent());
            graphics.fillRoundRect(NAMES + axis.from() * pixelsPerNano, 2, shown, 3, 3);
        }
    }

    /** Only colours that need telling apart. Spans carry their own labels. */
    private static List<Meaning> meanings(@Nullable TimelinePicture picture, Palette palette) {
        List<Meaning> meanings = new ArrayList<>();
        if (picture != null && picture.hasSamples() && picture.request.tracks().counts.hasKernelSamples) {
            meanings.add(new Meaning("user", palette.user()));
            meanings.add(new Meaning("kernel", palette.kernel()));
        }
        if (picture != null && !picture.profile.losses().isEmpty()) {
            meanings.add(new Meaning("lost", palette.danger()));
        }
        return meanings;
    }

    /** From the right edge. Returns where it begins. */
    private double paintKey(Surface graphics, List<Meaning> meanings, double width, Palette palette) {
        double x = width;
        for (int at = meanings.size() - 1; at >= 0; at--) {
            Meaning meaning = meanings.get(at);
            x -= Math.ceil(tiny.width(meaning.word())) + Spacing.S;
            graphics.setFill(palette.mutedText());
            graphics.fillText(meaning.word(), x, MIDDLE);
            x -= SWATCH + Spacing.XS;
            graphics.setFill(meaning.colour());
            graphics.fillRoundRect(x, MIDDLE - SWATCH / 2, SWATCH, SWATCH, 3);
        }
        return meanings.isEmpty() ? width : x - Spacing.S;
    }
}
