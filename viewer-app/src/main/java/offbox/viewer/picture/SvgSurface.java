package offbox.viewer.picture;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.VPos;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.paint.ImagePattern;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import offbox.export.Escape;
import offbox.viewer.theme.Palette;

/** Collects a drawing on the UI thread, to be written as SVG on another. Text stays text. */
public final class SvgSurface implements Surface {
    /** In sizes of the font. Not all viewers know dominant-baseline, so text is placed by its baseline. */
    private static final double ASCENT = 0.93;

    private static final double DESCENT = 0.24;

    /** A PNG file in the making, and the markup before it. */
    private record Embedded(String before, Image image) {}

    private final List<Embedded> embedded = new ArrayList<>();
    private final StringBuilder markup = new StringBuilder();
    private final Map<ImagePattern, String> patternIds = new HashMap<>();
    private final Text ruler = new Text();
    private Paint fill = Color.BLACK;
    private Font font = Font.getDefault();
    private TextAlignment alignment = TextAlignment.LEFT;
    private VPos baseline = VPos.BASELINE;
    private double alpha = 1;

    SvgSurface(double width, double height) {
        markup.append("<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
        number("width", width).number("height", height);
        attribute("viewBox", "0 0 " + format(width) + " " + format(height));
        markup.append(" xml:space=\"preserve\">\n");
    }

    @Override
    public void setFill(Paint paint) {
        fill = paint;
        if (paint instanceof ImagePattern pattern && !patternIds.containsKey(pattern)) {
            patternIds.put(pattern, "pattern" + patternIds.size());
            box("pattern", 0, 0, pattern.getWidth(), pattern.getHeight());
            attribute("id", "pattern" + (patternIds.size() - 1)).attribute("patternUnits", "userSpaceOnUse");
            markup.append(">");
            drawImage(pattern.getImage(), 0, 0, pattern.getWidth(), pattern.getHeight());
            markup.append("</pattern>\n");
        }
    }

    @Override
    public void setFont(Font font) {
        this.font = font;
    }

    @Override
    public void setTextAlign(TextAlignment alignment) {
        this.alignment = alignment;
    }

    @Override
    public void setTextBaseline(VPos baseline) {
        this.baseline = baseline;
    }

    @Override
    public void setGlobalAlpha(double alpha) {
        this.alpha = alpha;
    }

    @Override
    public void fillRect(double x, double y, double width, double height) {
        fillRoundRect(x, y, width, height, 0);
    }

    @Override
    public void fillRoundRect(double x, double y, double width, double height, double arc) {
        if (width > 0 && height > 0) {
            box("rect", x, y, width, height);
            if (arc > 0) {
                number("rx", arc / 2);
            }
            paint("fill").close();
        }
    }

    @Override
    public void fillPolygon(double[] xs, double[] ys) {
        StringBuilder path = new StringBuilder();
        for (int corner = 0; corner < xs.length; corner++) {
            path.append(corner == 0 ? 'M' : 'L')
                    .append(format(xs[corner]))
                    .append(' ')
                    .append(format(ys[corner]));
        }
        fillPath(path + "Z");
    }

    /** The path is in SVG's own notation. */
    public void fillPath(String path) {
        markup.append("<path");
        attribute("d", path).paint("fill").close();
    }

    /** A line along a path, in the colour of the fill. */
    public void strokePath(String path, double width) {
        markup.append("<path");
        attribute("d", path)
                .attribute("fill", "none")
                .paint("stroke")
                .number("stroke-width", width)
                .close();
    }

    void strokeRoundRect(double x, double y, double width, double height, double arc, double lineWidth) {
        box("rect", x, y, width, height).number("rx", arc / 2).attribute("fill", "none");
        paint("stroke").number("stroke-width", lineWidth).close();
    }

    @Override
    public void fillText(String text, double x, double y) {
        if (text.isEmpty()) {
            return;
        }
        double down = switch (baseline) {
            case TOP -> ASCENT;
            case CENTER -> (ASCENT - DESCENT) / 2;
            case BASELINE -> 0;
            case BOTTOM -> -DESCENT;
        };
        markup.append("<text");
        number("x", x).number("y", y + down * font.getSize()).number("font-size", font.getSize());
        attribute("font-family", font.getFamily().startsWith("Mono") ? "monospace" : "Roboto,Arial,sans-serif");
        // A reader who lacks the font gets another, which must take no more room.
        ruler.setFont(font);
        ruler.setText(text);
        number("textLength", ruler.getLayoutBounds().getWidth()).attribute("lengthAdjust", "spacingAndGlyphs");
        if (font.getName().endsWith("Medium")) {
            attribute("font-weight", "500");
        }
        if (alignment != TextAlignment.LEFT) {
            attribute("text-anchor", alignment == TextAlignment.RIGHT ? "end" : "middle");
        }
        paint("fill");
        markup.append('>').append(Escape.xml(text)).append("</text>\n");
    }

    @Override
    public void drawImage(Image image, double x, double y, double width, double height) {
        box("image", x, y, width, height).attribute("preserveAspectRatio", "none");
        attribute("image-rendering", "optimizeSpeed").attribute("style", "image-rendering:pixelated");
        embedded.add(new Embedded(markup + " xlink:href=\"data:image/png;base64,", image));
        markup.setLength(0);
        markup.append("\"/>\n");
    }

    @Override
    public void apart(Runnable drawing) {
        Paint oldFill = fill;
        Font oldFont = font;
        TextAlignment oldAlignment = alignment;
        VPos oldBaseline = baseline;
        drawing.run();
        fill = oldFill;
        font = oldFont;
        alignment = oldAlignment;
        baseline = oldBaseline;
    }

    /** Draws with the origin in the corner of a box, and cuts off what lies outside it. */
    void within(double x, double y, double width, double height, Runnable drawing) {
        box("svg", x, y, width, height);
        markup.append(">\n");
        apart(drawing);
        markup.append("</svg>\n");
    }

    public void write(Writer out) throws IOException {
        for (Embedded each : embedded) {
            ByteArrayOutputStream png = new ByteArrayOutputStream();
            Png.write(each.image(), png);
            out.append(each.before()).append(Base64.getEncoder().encodeToString(png.toByteArray()));
        }
        out.append(markup).append("</svg>\n");
    }

    /** To a hundredth of a pixel, in any locale. */
    public static String format(double value) {
        double rounded = Math.round(value * 100) / 100.0;
        return rounded == Math.rint(rounded) ? Long.toString((long) rounded) : Double.toString(rounded);
    }

    private SvgSurface box(String element, double x, double y, double width, double height) {
        markup.append('<').append(element);
        return number("x", x).number("y", y).number("width", width).number("height", height);
    }

    private SvgSurface paint(String property) {
        if (!(fill instanceof Color colour)) {
            return attribute(property, patternIds.containsKey(fill) ? "url(#" + patternIds.get(fill) + ")" : "none");
        }
        attribute(property, "#" + Integer.toHexString(Palette.argb(colour)).substring(2));
        double opacity = colour.getOpacity() * alpha;
        return opacity < 1 ? number(property + "-opacity", opacity) : this;
    }

    private SvgSurface number(String name, double value) {
        return attribute(name, format(value));
    }

    private SvgSurface attribute(String name, String value) {
        markup.append(' ').append(name).append("=\"").append(value).append('"');
        return this;
    }

    private void close() {
        markup.append("/>\n");
    }
}
