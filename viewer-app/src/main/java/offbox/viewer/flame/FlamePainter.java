package offbox.viewer.flame;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import javafx.geometry.VPos;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.paint.ImagePattern;
import javafx.scene.paint.Paint;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.flame.FlameLayout.Box;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.TextFitter;
import org.jspecify.annotations.Nullable;

/** Draws the lines that are in sight, with whole-pixel fills and no strokes or clips, which cost several times more. */
final class FlamePainter {
    static final double BOX_HEIGHT = FlameGeometry.LINE - 1;

    private static final double BASELINE = 13;
    private static final double PADDING = 4;
    private static final double NARROWEST_LABEL = 26;
    private static final double NARROWEST_NOTE = 130;
    private static final double CORNER = 5;

    private final TextFitter fitter = new TextFitter(Fonts.SMALL);
    private final Int2ObjectOpenHashMap<Color> paints = new Int2ObjectOpenHashMap<>();
    private @Nullable Paint hatch;

    void paint(Surface graphics, FlameGeometry geometry, FlameStyle style, FlameColors colors, Palette palette) {
        // Centred text lands between pixels, and neighbours would round it differently.
        graphics.setTextBaseline(VPos.BASELINE);
        FlamePicture picture = geometry.picture();
        Pass pass = new Pass(graphics, geometry, picture.tree(), style, colors, palette);
        for (int line = geometry.firstLine(); line <= geometry.lastLine(); line++) {
            int depth = picture.fold().depth(line);
            boolean folded = picture.fold().hides(depth);
            if (!folded && depth < picture.slivers().size()) {
                graphics.setFill(palette.grid());
                picture.slivers().get(depth).forEach(pass::fill);
            }
            picture.row(depth).forEach(folded ? pass::drawFold : pass::draw);
        }
    }

    private Color paintOf(int rgb) {
        Color paint = paints.get(rgb);
        if (paint == null) {
            paint = Palette.rgb(rgb);
            paints.put(rgb, paint);
        }
        return paint;
    }

    private Paint hatch() {
        if (hatch == null) {
            int size = 6;
            WritableImage stripe = new WritableImage(size, size);
            for (int i = 0; i < size; i++) {
                stripe.getPixelWriter().setColor(i, size - 1 - i, Color.gray(0.5, 0.55));
            }
            hatch = new ImagePattern(stripe, 0, 0, size, size, false);
        }
        return hatch;
    }

    private final class Pass {
        private final Surface graphics;
        private final FlameGeometry geometry;
        private final CallTree tree;
        private final FlameStyle style;
        private final FlameColors colors;
        private final Palette palette;
        private final int zoomDepth;

        Pass(
                Surface graphics,
                FlameGeometry geometry,
                CallTree tree,
                FlameStyle style,
                FlameColors colors,
                Palette palette) {
            this.graphics = graphics;
            this.geometry = geometry;
            this.tree = tree;
            this.style = style;
            this.colors = colors;
            this.palette = palette;
            this.zoomDepth = tree.depth(geometry.picture().zoomed());
        }

        void fill(Box box) {
            graphics.fillRect(geometry.left(box), geometry.top(box), geometry.width(box), BOX_HEIGHT);
        }

        void draw(Box box) {
            int node = box.node();
            boolean dimmed = style.dimmed(tree, node);
            int fill = fillOf(box, dimmed);
            graphics.setFill(paintOf(fill));
            fill(box);
            int function = tree.function(node);
            if (tree.inferred(node)
                    || (function != FunctionTable.NONE && tree.functions().isHole(function))) {
                graphics.setFill(hatch());
                fill(box);
            }
            if (geometry.width(box) >= NARROWEST_LABEL) {
                int ink = FlameColors.mix(colors.text(), fill, dimmed ? 0.5 : 0);
                drawText(box, style.label(tree, node), ink, FlameColors.mix(ink, fill, 0.35));
            }
            if (style.marked(tree, node)) {
                outline(box);
            }
        }

        void drawFold(Box box) {
            graphics.setFill(palette.grid());
            fill(box);
            String text = "···  " + geometry.picture().fold().rows() + " start-up frames folded; click to show them";
            double room = geometry.width(box) - 2 * PADDING;
            graphics.setFill(palette.mutedText());
            graphics.fillText(
                    fitter.fit(fitter.width(text) <= room ? text : "···", room),
                    geometry.left(box) + PADDING,
                    baseline(box));
        }

        private int fillOf(Box box, boolean dimmed) {
            int fill = style.fill(tree, box.node(), colors);
            if (style.lit(tree, box.node())) {
                return FlameColors.mix(fill, palette.dark() ? 0x8a4fc7 : 0xcf9df5, 0.85);
            }
            if (dimmed) {
                return colors.dimmed(fill);
            }
            // The ancestors of the zoomed node are wider than they are drawn.
            return box.depth() < zoomDepth ? FlameColors.mix(fill, colors.background(), 0.55) : fill;
        }

        private void drawText(Box box, String label, int ink, int faintInk) {
            double left = geometry.left(box);
            double right = left + geometry.width(box);
            double room = geometry.width(box) - 2 * PADDING;
            graphics.setFill(paintOf(ink));
            graphics.fillText(fitter.fitName(label, room), left + PADDING, baseline(box));
            graphics.setFill(paintOf(faintInk));
            if (tree.inlined(box.node())) {
                double top = geometry.top(box);
                graphics.fillPolygon(new double[] {left, left + CORNER, left}, new double[] {top, top, top + CORNER});
            }
            if (room >= NARROWEST_NOTE) {
                String note = style.note(tree, box.node());
                double noteWidth = fitter.width(note);
                if (fitter.width(label) + 4 * PADDING + noteWidth <= room) {
                    graphics.fillText(note, Math.rint(right - PADDING - noteWidth), baseline(box));
                }
            }
        }

        private void outline(Box box) {
            graphics.setFill(palette.text());
            graphics.frame(geometry.left(box), geometry.top(box), geometry.width(box), BOX_HEIGHT);
        }

        private double baseline(Box box) {
            return Math.rint(geometry.top(box)) + BASELINE;
        }
    }
}
