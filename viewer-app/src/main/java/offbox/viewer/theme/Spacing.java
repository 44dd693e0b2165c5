package offbox.viewer.theme;

/** The one spacing scale, in pixels. Stylesheets use the same steps. */
public final class Spacing {
    public static final double XS = 4;
    public static final double S = 8;
    public static final double M = 12;
    public static final double L = 16;
    public static final double XL = 24;

    /** The height of a table's row. */
    public static final double ROW = 24;

    private Spacing() {}
}
