package offbox.viewer.timeline;

import java.util.List;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.analysis.query.Filter;
import offbox.profile.Notebook;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.CauseChain;
import offbox.viewer.state.SelectedCauses;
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
    /** Left of a name lies its fold mark. */
    private static final double FOLD_MARK = 22;

    private static final int DEEPEST_INDENT = 6;

    private final TextFitter plain = new TextFitter(Fonts.SMALL);
    private final TextFitter strong = new TextFitter(Fonts.STRONG);
    private final TextFitter tiny = new TextFitter(Fonts.TINY);
    private final RulerPainter ruler = new RulerPainter(tiny);
    private final IntervalPainter spans = new IntervalPainter(tiny);
    private final CausePainter causes = new CausePainter(tiny);

    /** @param focused the track that has the keyboard's focus, or {@link TrackList#NONE} */
    record View(
            TimelineGeometry geometry,
            @Nullable TimelinePicture picture,
            Filter filter,
            Selection selection,
            SelectedCauses causes,
            List<Notebook.Note> notes,
            int focused) {}

    void paint(Surface graphics, View view, double width, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        paintTracks(graphics, view, geometry.firstInSight(), geometry.endInSight(), geometry.height(), palette);
        if (geometry.fixed() > 0) {
            graphics.setFill(palette.background());
            graphics.fillRect(0, 0, width, geometry.scrolledTop());
            paintTracks(graphics, view, 0, geometry.fixed(), geometry.scrolledTop(), palette);
            graphics.setFill(palette.mutedText());
            graphics.fillRect(0, geometry.scrolledTop() - 1, width, 1);
        }
        paintRulerAndLegend(graphics, view, width, palette);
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

    /** Where a track's name begins. */
    static double nameLeft(Track track) {
        return FOLD_MARK + Math.min(DEEPEST_INDENT, track.depth()) * Spacing.M;
    }

    private void paintTracks(Surface graphics, View view, int first, int end, double bottom, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        TimelinePicture picture = view.picture();
        RulerPainter.paintGrid(graphics, geometry.axis(), bottom - RULER, palette);
        for (int track = first; track < end; track++) {
            graphics.setFill(palette.grid());
            graphics.fillRect(NAMES, geometry.bottom(track) - 1, geometry.axis().width(), 1);
            if (picture != null && picture.covers(track)) {
                spans.paint(graphics, view, picture, track, palette);
                paintBars(graphics, geometry, picture, track, palette);
                spans.paintLabels(graphics, geometry, picture, track, palette);
            }
        }
        RulerPainter.paintVeil(graphics, geometry.axis(), view.filter().time(), bottom - RULER, palette);
        RulerPainter.clearMargins(graphics, geometry.axis(), bottom, palette);
        for (int track = first; track < end; track++) {
            paintName(graphics, view, track, palette);
        }
        CauseChain chain = view.causes().chainProperty().get();
        int holder = geometry.inset().track();
        if (chain != null && holder >= first && holder < end) {
            causes.paint(graphics, geometry, chain, view.causes().link(), palette);
        }
    }

    private void paintRulerAndLegend(Surface graphics, View view, double width, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        TimelinePicture picture = view.picture();
        TimelineLegend legend = picture == null || geometry.legend() < TimelineGeometry.legendHeight(geometry.tracks())
                ? new TimelineLegend(List.of())
                : TimelineLegend.of(picture, palette);
        double strip = geometry.legend();
        double left = width - legend.width(tiny);
        ruler.paint(graphics, geometry.axis(), view.filter().time(), strip > 0 ? width : left - Spacing.S, palette);
        ruler.paintNotes(graphics, geometry.axis(), view.notes(), palette);
        if (strip > 0) {
            graphics.setFill(palette.surface());
            graphics.fillRect(0, geometry.height(), width, strip);
            graphics.setFill(palette.grid());
            graphics.fillRect(0, geometry.height(), width, 1);
            legend.paint(
                    graphics, tiny, Math.max(Spacing.S, Math.min(NAMES, left)), geometry.height() + strip / 2, palette);
        } else {
            legend.paint(graphics, tiny, left, RulerPainter.MIDDLE, palette);
        }
    }

    /** Each layer is drawn from the floor up to its top, the highest first, so that neighbours join into few rectangles. */
    private static void paintBars(
            Surface graphics, TimelineGeometry geometry, TimelinePicture picture, int track, Palette palette) {
        Bars bars = picture.bars(track);
        int room = geometry.band() - 3;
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

    private void paintName(Surface graphics, View view, int index, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        Track track = geometry.tracks().get(index);
        double top = geometry.top(index);
        double middle = geometry.middle(index);
        double left = nameLeft(track);
        if (track.isChosenIn(view.filter())) {
            graphics.setFill(palette.selection());
            graphics.fillRect(0, top, NAMES, geometry.bottom(index) - top);
        }
        if (index == view.focused()) {
            graphics.setFill(palette.accent());
            graphics.fillRect(0, top, 2, geometry.bottom(index) - top);
        }
        graphics.setGlobalAlpha(track.passes(view.filter()) ? 1 : 0.45);
        graphics.setFill(palette.mutedText());
        if (index < geometry.tracks().pinnedCount()) {
            paintPin(graphics, left - FOLD_MARK / 2 + 1, middle, palette);
        } else if (track.fold() != Track.Fold.NONE) {
            paintFoldMark(graphics, left - FOLD_MARK / 2 + 1, middle, track.fold() == Track.Fold.FOLDED);
        }
        String number = track.number();
        graphics.setFill(palette.mutedText());
        graphics.setFont(Fonts.TINY);
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText(number, NAMES - Spacing.S, middle);
        graphics.setTextAlign(TextAlignment.LEFT);
        double room = NAMES - left - tiny.width(number) - Spacing.M;
        boolean heads = track.kind() != Track.Kind.CPU && (track.depth() == 0 || track.kind() == Track.Kind.PROCESS);
        graphics.setFont(heads ? Fonts.STRONG : Fonts.SMALL);
        graphics.setFill(palette.text());
        graphics.fillText((heads ? strong : plain).fit(track.name(), room), left, middle);
        graphics.setGlobalAlpha(1);
    }

    private static void paintPin(Surface graphics, double x, double y, Palette palette) {
        graphics.setFill(palette.accent());
        graphics.fillRoundRect(x - 3, y - 6, 7, 7, 7);
        graphics.fillRect(x, y, 1, 6);
    }

    private static void paintFoldMark(Surface graphics, double x, double y, boolean folded) {
        double[] xs = folded ? new double[] {x - 2, x + 3, x - 2} : new double[] {x - 4, x, x + 4};
        double[] ys = folded ? new double[] {y - 4, y, y + 4} : new double[] {y - 2, y + 3, y - 2};
        graphics.fillPolygon(xs, ys);
    }
}
