package offbox.viewer.timeline;

import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.analysis.query.Filter;
import offbox.analysis.query.TimeRange;
import offbox.viewer.chart.Tick;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;
import org.jspecify.annotations.Nullable;

/** Draws the timeline. A picture of another zoom is stretched to the present one until its successor arrives. */
final class TimelinePainter {
    private static final double NAMES = TimelineGeometry.NAMES;
    private static final double RULER = TimelineGeometry.RULER;
    /** Left of a process's name lies its fold mark. */
    static final double FOLD_MARK = 22;

    private final TextFitter plain = new TextFitter(Fonts.SMALL);
    private final TextFitter strong = new TextFitter(Fonts.STRONG);
    private final TextFitter tiny = new TextFitter(Fonts.TINY);
    private final RulerPainter ruler = new RulerPainter(tiny);
    private final IntervalPainter spans = new IntervalPainter(tiny);

    /** @param focused the track that has the keyboard's focus, or {@link TrackList#NONE} */
    record View(
            TimelineGeometry geometry,
            @Nullable TimelinePicture picture,
            Filter filter,
            Selection selection,
            int focused) {}

    void paint(Surface graphics, View view, double width, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        TimelinePicture picture = view.picture();
        graphics.setFill(palette.grid());
        for (Tick tick : geometry.axis().ticks()) {
            graphics.fillRect(geometry.x((long) tick.value()), RULER, 1, geometry.height());
        }
        for (int track = geometry.firstInSight(); track < geometry.endInSight(); track++) {
            graphics.setFill(palette.grid());
            graphics.fillRect(NAMES, geometry.top(track + 1) - 1, width, 1);
            if (picture != null && picture.covers(track)) {
                spans.paint(graphics, view, picture, track, palette);
                paintBars(graphics, geometry, picture, track, palette);
            }
        }
        paintFilter(graphics, geometry, view.filter().time(), palette);
        graphics.setFill(palette.background());
        graphics.fillRect(geometry.right(), 0, width, geometry.height());
        graphics.setFill(palette.surface());
        graphics.fillRect(0, 0, NAMES, geometry.height());
        for (int track = geometry.firstInSight(); track < geometry.endInSight(); track++) {
            paintName(graphics, view, track, palette);
        }
        ruler.paint(graphics, view, width, palette);
        graphics.setFill(palette.border());
        graphics.fillRect(NAMES - 1, 0, 1, geometry.height());
        if (geometry.tracks().size() == 0) {
            graphics.setFont(Fonts.SMALL);
            graphics.setFill(palette.mutedText());
            String find = geometry.tracks().arrangement.find().strip();
            String reason = find.isEmpty() ? "No thread has any samples." : "No name or number matches “" + find + "”.";
            graphics.fillText(reason, NAMES + Spacing.M, RULER + Spacing.L);
        }
    }

    /** Each layer is drawn from the floor up to its top, the highest first, so that neighbours join into few rectangles. */
    private static void paintBars(
            Surface graphics, TimelineGeometry geometry, TimelinePicture picture, int track, Palette palette) {
        Bars bars = picture.bars(track);
        int room = geometry.bandHeight(geometry.tracks().get(track)) - 3;
        double floor = geometry.top(track) + room + 2;
        double pixelsPerCost = room / picture.scale(track);
        boolean lighting = !picture.layers.key.litFunctions().isEmpty();
        for (int layer :
                new int[] {SampleLayers.EXCLUDED, SampleLayers.USER, SampleLayers.KERNEL, SampleLayers.LIT_USER}) {
            graphics.setFill(colour(layer, lighting, palette));
            double runStart = 0;
            int runHeight = 0;
            for (int bin = 0; bin <= bars.count; bin++) {
                int height = bin == bars.count ? 0 : height(bars, bin, layer, pixelsPerCost, room);
                if (height != runHeight) {
                    double x = geometry.x(bars.time(bin));
                    if (runHeight > 0 && x > runStart) {
                        graphics.fillRect(runStart, floor - runHeight, x - runStart, runHeight);
                    }
                    runStart = x;
                    runHeight = height;
                }
            }
        }
        graphics.setFill(palette.danger());
        for (int bin = 0; bin < bars.count; bin++) {
            if (bars.lost(bin) > 0) {
                double x = geometry.x(bars.time(bin));
                graphics.fillRect(x, floor - room, 1, room);
                graphics.fillRect(x - 2, floor - room, 5, 3);
            }
        }
    }

    private static int height(Bars bars, int bin, int layer, double pixelsPerCost, int room) {
        double own =
                bars.cost(bin, layer) + (layer == SampleLayers.LIT_USER ? bars.cost(bin, SampleLayers.LIT_KERNEL) : 0);
        if (own == 0) {
            return 0;
        }
        // A bar that is too high keeps its proportions.
        double scale = Math.min(pixelsPerCost, room / bars.upTo(bin, SampleLayers.EXCLUDED));
        return (int) Math.max(layer == SampleLayers.LIT_USER ? 2 : 1, Math.round(bars.upTo(bin, layer) * scale));
    }

    private static Color colour(int layer, boolean lighting, Palette palette) {
        return switch (layer) {
            case SampleLayers.EXCLUDED -> palette.border();
            case SampleLayers.USER -> palette.user().interpolate(palette.background(), lighting ? 0.55 : 0);
            case SampleLayers.KERNEL -> palette.kernel().interpolate(palette.background(), lighting ? 0.55 : 0);
            default -> palette.highlight();
        };
    }

    private static void paintFilter(Surface graphics, TimelineGeometry geometry, TimeRange time, Palette palette) {
        if (time.isAll()) {
            return;
        }
        double left = geometry.x(time.fromNanos());
        double right = geometry.x(time.toNanos());
        graphics.setFill(palette.background().deriveColor(0, 1, 1, 0.62));
        graphics.fillRect(NAMES, RULER, Math.max(0, left - NAMES), geometry.height());
        graphics.fillRect(right, RULER, Math.max(0, geometry.right() - right), geometry.height());
        graphics.setFill(palette.accent());
        graphics.fillRect(left - 1, RULER, 1, geometry.height());
        graphics.fillRect(right, RULER, 1, geometry.height());
    }

    private void paintName(Surface graphics, View view, int index, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        Track track = geometry.tracks().get(index);
        double top = geometry.top(index);
        double middle = geometry.middle(index);
        if (track.isChosenIn(view.filter())) {
            graphics.setFill(palette.selection());
            graphics.fillRect(0, top, NAMES, geometry.trackHeight());
        }
        if (index == view.focused()) {
            graphics.setFill(palette.accent());
            graphics.fillRect(0, top, 2, geometry.trackHeight());
        }
        graphics.setGlobalAlpha(track.passes(view.filter()) ? 1 : 0.45);
        graphics.setFill(palette.mutedText());
        if (track.kind() == Track.Kind.PROCESS) {
            paintFoldMark(graphics, middle, geometry.tracks().isFolded(track));
        }
        String number = track.threads().isEmpty() || track.id() < 0 ? "" : (track.isSum() ? "pid " : "") + track.id();
        graphics.setFont(Fonts.TINY);
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText(number, NAMES - Spacing.S, middle);
        graphics.setTextAlign(TextAlignment.LEFT);
        double left = FOLD_MARK + (track.nested() ? Spacing.M : 0);
        double room = NAMES - left - tiny.width(number) - Spacing.L;
        boolean heads = track.kind() != Track.Kind.CPU && !track.nested();
        graphics.setFont(heads ? Fonts.STRONG : Fonts.SMALL);
        graphics.setFill(palette.text());
        graphics.fillText((heads ? strong : plain).fit(track.name(), room), left, middle);
        graphics.setGlobalAlpha(1);
    }

    private static void paintFoldMark(Surface graphics, double y, boolean folded) {
        double x = FOLD_MARK / 2 + 1;
        double[] xs = folded ? new double[] {x - 2, x + 3, x - 2} : new double[] {x - 4, x, x + 4};
        double[] ys = folded ? new double[] {y - 4, y, y + 4} : new double[] {y - 2, y + 3, y - 2};
        graphics.fillPolygon(xs, ys);
    }
}
