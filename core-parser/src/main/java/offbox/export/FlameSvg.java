package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.flame.FlameLayout;
import offbox.analysis.flame.FlameLayout.Box;
import offbox.analysis.flame.FlameLayout.Viewport;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.text.Units;

/**
 * A flame graph as one SVG file. It is complete as a picture; in a browser its script adds zoom and search. The same
 * tree and settings give the same bytes.
 */
public final class FlameSvg {
    public static final int DEFAULT_WIDTH = 1200;
    public static final int MIN_WIDTH = 400;

    // The script reads the geometry from the document, and has only the width of a character of its own.
    private static final int MARGIN = 16;
    private static final int HEADER_HEIGHT = 84;
    private static final int ROW_HEIGHT = 18;
    private static final double CHARACTER_WIDTH = 6.65;
    private static final double HEADER_CHARACTER_WIDTH = 7;
    private static final double MIN_BOX_WIDTH = 0.1;

    private final CallTree tree;
    private final FlameColors colors;
    private SvgFlameStyle style;
    private Viewport view;
    private String title = "Flame graph";
    private String subtitle = "";
    private int width = DEFAULT_WIDTH;
    private boolean fitsWindow = true;
    private boolean icicle;
    private FunctionSearch search = FunctionSearch.NONE;

    public FlameSvg(CallTree tree, FlameColors colors) {
        this.tree = tree;
        this.colors = colors;
        style = new PlainFlameStyle(tree, colors);
        view = Viewport.of(tree, CallTree.ROOT);
    }

    public FlameSvg title(String title, String subtitle) {
        this.title = title;
        this.subtitle = subtitle;
        return this;
    }

    /** Other colours, tooltips and legend than the plain ones. */
    public FlameSvg style(SvgFlameStyle style) {
        this.style = style;
        return this;
    }

    /** A style that builds on the present one. */
    public FlameSvg restyle(UnaryOperator<SvgFlameStyle> change) {
        return style(change.apply(style));
    }

    /** Without this, the graph takes a browser window's width. */
    public FlameSvg width(int pixels) {
        width = Math.max(pixels, MIN_WIDTH);
        fitsWindow = false;
        return this;
    }

    /** With the root at the top. */
    public FlameSvg icicle(boolean icicle) {
        this.icicle = icicle;
        return this;
    }

    /** Writes only this part of the graph. */
    public FlameSvg viewport(Viewport view) {
        this.view = view;
        return this;
    }

    /** Dims what this does not find. */
    public FlameSvg search(FunctionSearch search) {
        this.search = search.problem() == null ? search : FunctionSearch.NONE;
        return this;
    }

    /** Leaves the stream open. */
    public void write(OutputStream stream) throws IOException {
        FlameLayout layout = FlameLayout.of(tree, view, width - 2 * MARGIN, MIN_BOX_WIDTH, Integer.MAX_VALUE);
        int rows = Math.max(layout.rows().size(), 2);
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
        open(out, HEADER_HEIGHT + rows * ROW_HEIGHT + MARGIN, isComplete(layout));
        BitSet found = search.functionsIn(tree.functions());
        out.write("<g id=\"frames\" fill=\"" + FlameColors.hex(colors.text()) + "\">\n");
        for (List<Box> row : layout.rows()) {
            for (Box box : row) {
                int function = tree.function(box.node());
                boolean dim = !search.isEmpty() && (function == FunctionTable.NONE || !found.get(function));
                frame(out, box, HEADER_HEIGHT + (icicle ? box.depth() : rows - 1 - box.depth()) * ROW_HEIGHT, dim);
            }
        }
        out.write("</g>\n");
        if (layout.rows().isEmpty()) {
            text(
                    out,
                    "class=\"muted\"",
                    MARGIN,
                    HEADER_HEIGHT + ROW_HEIGHT,
                    "Nothing to show: no stack with a cost passes the filters.");
        }
        header(out, style.legend(layout));
        out.write("<script><![CDATA[\n" + resource("flame.js") + "]]></script>\n</svg>\n");
        out.flush();
    }

    private void open(Writer out, int height, boolean complete) throws IOException {
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\""
                + width
                + "\" height=\"" + height + "\" viewBox=\"0 0 " + width + " " + height + "\" class=\""
                + (colors.dark() ? "dark" : "light")
                + "\" aria-label=\"" + Escape.xml(title) + "\" data-margin=\"" + MARGIN + "\" data-from=\""
                + Math.round(view.from())
                + "\" data-to=\"" + Math.round(view.to()) + "\" data-fit=\"" + fitsWindow + "\" data-icicle=\"" + icicle
                + "\" data-complete=\"" + complete + "\" data-search=\"" + Escape.xml(search.text()) + "\">\n");
        out.write("<style>\n" + resource("flame.css") + "</style>\n");
        out.write("<rect class=\"page\" width=\"100%\" height=\"100%\" fill=\"" + FlameColors.hex(colors.background())
                + "\"/>\n");
    }

    private void frame(Writer out, Box box, int y, boolean dim) throws IOException {
        int node = box.node();
        String name = Escape.terminal(tree.name(node));
        StringBuilder text = new StringBuilder("<g");
        String classes = ((tree.inlined(node) ? "inlined " : "")
                        + (tree.inferred(node) ? "inferred " : "")
                        + (dim ? "dim" : ""))
                .strip();
        if (!classes.isEmpty()) {
            text.append(" class=\"").append(classes).append('"');
        }
        text.append(" data-at=\"").append(box.start()).append("\" data-cost=\"").append(tree.total(node));
        text.append("\"><title>").append(Escape.xml(name));
        for (String line : style.details(node)) {
            text.append('\n').append(Escape.xml(line));
        }
        double x = MARGIN + box.x();
        text.append("</title><rect x=\"")
                .append(Units.fixed(x, 2))
                .append("\" y=\"")
                .append(y);
        text.append("\" width=\"").append(Units.fixed(box.width() - Math.min(1, box.width() / 4), 2));
        text.append("\" height=\"").append(ROW_HEIGHT - 1).append("\" rx=\"2\" fill=\"");
        text.append(FlameColors.hex(style.fill(node))).append("\"/>");
        String label = shortened(name, (box.width() - 8) / CHARACTER_WIDTH);
        if (!label.isEmpty()) {
            text.append("<text x=\"")
                    .append(Units.fixed(x + 4, 2))
                    .append("\" y=\"")
                    .append(y + 12)
                    .append("\">");
            text.append(Escape.xml(label)).append("</text>");
        }
        out.append(text).append("</g>\n");
    }

    /** It comes last, so that it lies above the frames when the script keeps it in view. */
    private void header(Writer out, List<SvgFlameStyle.Swatch> legend) throws IOException {
        double room = width - 2 * MARGIN;
        out.write("<g id=\"header\"><rect width=\"100%\" height=\"" + (HEADER_HEIGHT - 4) + "\" fill=\""
                + FlameColors.hex(colors.background()) + "\"/>\n");
        text(out, "id=\"title\"", MARGIN, 28, shortened(title, room / 10));
        text(out, "id=\"subtitle\" class=\"muted\"", MARGIN, 48, shortened(subtitle, room / 6));
        out.write("<g id=\"legend\">\n");
        double x = MARGIN;
        for (SvgFlameStyle.Swatch swatch : legend) {
            double length = 28 + swatch.label().length() * HEADER_CHARACTER_WIDTH;
            if (x + length > width) {
                break;
            }
            out.write("<g" + (swatch.dashed() ? " class=\"inferred\"" : "") + "><rect x=\"" + Math.round(x)
                    + "\" y=\"60\" width=\"11\" height=\"11\" rx=\"2\" fill=\"" + FlameColors.hex(swatch.color())
                    + "\"/></g>");
            text(out, "class=\"muted\"", Math.round(x) + 16, 70, swatch.label());
            x += length;
        }
        out.write("</g>\n");
        text(out, "id=\"details\"", MARGIN, 70, "");
        out.write("</g>\n");
    }

    /** Whether every frame in view has a box, so that the script's matched share is exact. */
    private boolean isComplete(FlameLayout layout) {
        long inView = 0;
        long boxes = 0;
        for (List<Box> row : layout.rows()) {
            for (Box box : row) {
                boxes++;
                long start = box.start();
                for (int child : tree.children(box.node())) {
                    long end = start + tree.total(child);
                    inView += end > start && (double) end > view.from() && (double) start < view.to() ? 1 : 0;
                    start = end;
                }
            }
        }
        return inView < boxes;
    }

    private static void text(Writer out, String attributes, long x, int y, String text) throws IOException {
        out.write("<text " + attributes + " x=\"" + x + "\" y=\"" + y + "\">" + Escape.xml(text) + "</text>\n");
    }

    private static String shortened(String text, double characters) {
        int room = (int) characters;
        if (text.length() <= room) {
            return text;
        }
        if (room < 3) {
            return "";
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(room - 2)) ? room - 2 : room - 1) + "…";
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(FlameSvg.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }
}
