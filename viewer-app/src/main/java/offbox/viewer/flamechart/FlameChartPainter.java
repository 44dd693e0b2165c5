package offbox.viewer.flamechart;

import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Profile;
import offbox.text.Units;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.timeline.RulerPainter;
import offbox.viewer.timeline.TimeAxis;
import offbox.viewer.widgets.TextFitter;
import org.jspecify.annotations.Nullable;

/** Draws the flame chart. A picture of another zoom is stretched to the present one until its successor arrives. */
final class FlameChartPainter {
    private static final double LEFT = TimeAxis.LEFT;
    private static final double RULER = FlameChartModel.RULER;
    private static final double LINE = FlameChartModel.LINE;
    private static final double NARROWEST_LABEL = 26;
    private static final double FURTHEST_STRETCH = 16;

    private final TextFitter plain = new TextFitter(Fonts.SMALL);
    private final TextFitter strong = new TextFitter(Fonts.STRONG);
    private final TextFitter tiny = new TextFitter(Fonts.TINY);
    private final RulerPainter ruler = new RulerPainter(tiny);
    private final FlameChartModel model;
    private @Nullable ChartPicture imaged;
    private @Nullable Image image;

    FlameChartPainter(FlameChartModel model) {
        this.model = model;
    }

    void paint(Surface graphics, double width, double height, Palette palette) {
        TimeAxis axis = model.axis();
        TimeRange filter = model.state.query().filter().time();
        ChartPicture picture = model.picture.get();
        RulerPainter.paintGrid(graphics, axis, height, palette);
        if (picture != null) {
            double stretch = picture.request.axis().nanosPerPixel() / axis.nanosPerPixel();
            if (stretch <= FURTHEST_STRETCH && picture.pixels.length > 0) {
                paintPixels(graphics, picture, axis, stretch, palette);
                paintBoxes(graphics, picture, axis, height, palette);
            }
            outlineSelected(graphics, picture, axis, palette);
        }
        RulerPainter.paintVeil(graphics, axis, filter, height, palette);
        RulerPainter.clearMargins(graphics, axis, height, palette);
        if (picture != null) {
            for (ChartLayout.Section section :
                    picture.request.layout().between(model.lineAt(RULER), model.lineAt(height) + 1)) {
                paintName(graphics, section, width, palette);
            }
        }
        ruler.paint(graphics, axis, filter, width, palette);
        ruler.paintNotes(graphics, axis, model.state.notebook().content().notes(), palette);
        graphics.setFill(palette.border());
        graphics.fillRect(LEFT - 1, 0, 1, height);
    }

    /** As one image: a rectangle each would be tens of thousands of them in a frame. */
    private void paintPixels(Surface graphics, ChartPicture picture, TimeAxis axis, double stretch, Palette palette) {
        int lines = picture.pixels.length / picture.width;
        if (image == null || !picture.equals(imaged)) {
            WritableImage made = new WritableImage(picture.width, lines);
            made.getPixelWriter()
                    .setPixels(
                            0,
                            0,
                            picture.width,
                            lines,
                            PixelFormat.getIntArgbPreInstance(),
                            picture.pixels,
                            0,
                            picture.width);
            image = made;
            imaged = picture;
        }
        double top = model.top(picture.request.first());
        graphics.drawImage(
                image, LEFT + Math.rint(axis.x(picture.time(0))), top, picture.width * stretch, lines * LINE);
        graphics.setFill(palette.background());
        for (int line = 1; line <= lines; line++) {
            graphics.fillRect(LEFT, top + line * LINE - 1, axis.width(), 1);
        }
    }

    private void paintBoxes(Surface graphics, ChartPicture picture, TimeAxis axis, double height, Palette palette) {
        Color ink = Palette.rgb(picture.request.colours().text());
        Color faintInk = ink.deriveColor(0, 1, 1, 0.55);
        int selected = model.state.isCurrent(picture.stacks.tree.functions())
                ? model.state.selection().function()
                : FunctionTable.NONE;
        graphics.setFont(Fonts.SMALL);
        for (ChartPicture.Box box : picture.boxes) {
            double top = model.top(box.line());
            if (top + LINE < RULER || top > height) {
                continue;
            }
            double left = axis.paneX(picture.time(box.run().from()));
            double right = axis.paneX(picture.time(box.run().to())) - 1;
            graphics.setFill(palette.background());
            graphics.fillRect(right, top, 1, LINE);
            if (right - left >= NARROWEST_LABEL) {
                graphics.setFill(box.dimmed() ? faintInk : ink);
                label(graphics, box, Math.max(left, LEFT) + Spacing.XS, right - Spacing.XS, top + LINE / 2 - 1);
            }
            if (selected != FunctionTable.NONE && box.function() == selected) {
                graphics.setFill(palette.text());
                graphics.frame(left, top, right - left, LINE - 1);
            }
        }
    }

    private void label(Surface graphics, ChartPicture.Box box, double left, double right, double y) {
        String noted = box.label() + "  " + box.note();
        graphics.fillText(
                !box.note().isEmpty() && plain.width(noted) <= right - left
                        ? noted
                        : plain.fitName(box.label(), right - left),
                left,
                y);
    }

    /** The time of the selected span, call or wait, over all lines of its thread. */
    private void outlineSelected(Surface graphics, ChartPicture picture, TimeAxis axis, Palette palette) {
        Selection selection = model.state.selection();
        Profile profile = model.state.profile();
        TimeRange range = selection.range(profile);
        if (range == null || !picture.stacks.key.analyzer().equals(model.state.analyzer())) {
            return;
        }
        picture.request.layout().sectionOf(selection.thread(profile)).ifPresent(section -> {
            double left = axis.paneX(range.fromNanos());
            double top = model.top(section.firstLine()) - 2;
            graphics.setFill(palette.accent());
            graphics.frame(
                    left - 1,
                    top,
                    Math.max(3, axis.paneX(range.toNanos()) - left + 1),
                    model.top(section.endLine() - 1) - top + 1);
        });
    }

    private void paintName(Surface graphics, ChartLayout.Section section, double width, Palette palette) {
        double bottom = model.top(section.endLine()) - LINE / 2;
        graphics.setFill(palette.border());
        graphics.fillRect(0, bottom, width, 1);
        // The name stays in sight for as long as any of its thread does.
        double top = model.top(section.firstLine());
        double y = Math.min(Math.max(top, RULER + 2), bottom - LINE) + LINE / 2 - 1;
        String tid = Integer.toString(section.thread().tid());
        String name = strong.fit(section.thread().name(), LEFT / 2 + Spacing.L - tiny.width(tid));
        graphics.setFont(Fonts.STRONG);
        graphics.setFill(palette.text());
        graphics.fillText(name, Spacing.M, y);
        graphics.setFont(Fonts.TINY);
        graphics.setFill(palette.mutedText());
        graphics.fillText(tid, Math.rint(Spacing.M + strong.width(name) + Spacing.S), y);
        graphics.setTextAlign(TextAlignment.RIGHT);
        for (int lane = 0; lane < section.lanes().size(); lane++) {
            graphics.fillText(
                    section.lanes().get(lane).table().kind().noun() + "s",
                    LEFT - Spacing.S,
                    top + (lane + 0.5) * LINE - 1);
        }
        if (section.rareDepth() > 0 && bottom - 2 * LINE > y - LINE) {
            boolean unfolded = model.unfolded.get().contains(section.thread().task());
            graphics.setFill(palette.accent());
            graphics.fillText(
                    unfolded ? "Hide rare depths" : "Show " + Units.count(section.rareDepth(), "deeper line"),
                    LEFT - Spacing.S,
                    bottom - LINE);
        }
        graphics.setTextAlign(TextAlignment.LEFT);
    }
}
