package offbox.viewer.theme;

import javafx.scene.paint.Color;

/**
 * The colours of a theme, for canvases and charts. They equal the stylesheets' {@code -color-*} values.
 *
 * @param surface the background of headers and rulers
 * @param grid lines that are fainter than borders
 * @param selection a translucent wash over a selected range
 * @param highlight what a hover or a search lights up
 */
public record Palette(
        boolean dark,
        Color background,
        Color surface,
        Color text,
        Color mutedText,
        Color border,
        Color grid,
        Color accent,
        Color selection,
        Color highlight,
        Color user,
        Color kernel,
        Color success,
        Color warning,
        Color danger) {

    public static final Palette LIGHT = new Palette(
            false,
            rgb(0xffffff),
            rgb(0xf6f8fa),
            rgb(0x24292f),
            rgb(0x57606a),
            rgb(0xd0d7de),
            rgb(0xeaeef2),
            rgb(0x0969da),
            Color.rgb(9, 105, 218, 0.14),
            rgb(0xa23fd6),
            rgb(0xe8913a),
            rgb(0x4c8fdf),
            rgb(0x1a7f37),
            rgb(0x9a6700),
            rgb(0xcf222e));

    public static final Palette DARK = new Palette(
            true,
            rgb(0x14181f),
            rgb(0x1b2029),
            rgb(0xd5dce4),
            rgb(0x939dab),
            rgb(0x333b47),
            rgb(0x232a34),
            rgb(0x58a6ff),
            Color.rgb(88, 166, 255, 0.2),
            rgb(0xd9a0ff),
            rgb(0xd98c3f),
            rgb(0x4f8fd9),
            rgb(0x3fb950),
            rgb(0xd29922),
            rgb(0xf85149));

    /** Hues that stay apart for colour-blind readers, after Okabe and Ito. */
    private static final int[] SERIES = {0x2f81d6, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x8a6fd1, 0x8c959f
    };

    /** The colour of a chart's n-th series; after eight they repeat. */
    public Color series(int index) {
        return rgb(SERIES[Math.floorMod(index, SERIES.length)]);
    }

    /** Text on a coloured box. */
    public Color onFill() {
        return dark ? Color.WHITE : text;
    }

    /** An opaque colour as a pixel of an image. */
    public static int argb(Color colour) {
        return 0xff << 24
                | channel(colour.getRed()) << 16
                | channel(colour.getGreen()) << 8
                | channel(colour.getBlue());
    }

    private static int channel(double share) {
        return (int) Math.round(share * 255);
    }

    /** From 0xRRGGBB. */
    public static Color rgb(int rgb) {
        return Color.rgb(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff);
    }
}
