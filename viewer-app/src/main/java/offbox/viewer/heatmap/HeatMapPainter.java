package offbox.viewer.heatmap;

import java.util.Arrays;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.analysis.query.TimeRange;
import offbox.text.Units;
import offbox.viewer.chart.Ticks;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;

/** Draws a heat map. Its colours differ in lightness, so they read without telling hues apart. */
final class HeatMapPainter {
    private static final int LEVELS = 32;
    private static final Color[] LIGHT = ramp(0xfff1cf, 0xfdc877, 0xf68d45, 0xdb4a32, 0x931a2c);
    private static final Color[] DARK = ramp(0x38252b, 0x7a3031, 0xc2502f, 0xf0923c, 0xffdf8a);
    private static final double LEAST_SIZE_WITH_GAP = 6;
    /** How far the cells fade while a selected function is drawn on them. */
    private static final double FADE = 0.65;

    private static final double LOSS_MARK = 4;
    private static final double LABEL_WIDTH = 60;
    private static final double LABEL_HEIGHT = 28;

    private HeatMapPainter() {}

    static void paint(Surface graphics, HeatMap map, HeatGeometry geometry, TimeRange filter, Palette palette) {
        paintCells(graphics, map, geometry, palette);
        if (!filter.isAll()) {
            paintFilter(graphics, geometry, map.grid.firstCell(filter), map.grid.endCell(filter), palette);
        }
        paintAxes(graphics, geometry, palette);
    }

    static void paintScale(Surface graphics, double width, double height, Palette palette) {
        for (int x = 0; x < width; x++) {
            graphics.setFill(colours(palette)[(int) (x * LEVELS / width)]);
            graphics.fillRect(x, 0, 1, height);
        }
    }

    private static void paintCells(Surface graphics, HeatMap map, HeatGeometry geometry, Palette palette) {
        Color[] colours = colours(palette).clone();
        if (map.hasSelection) {
            Arrays.setAll(colours, level -> colours[level].interpolate(palette.surface(), FADE));
        }
        int rows = map.grid.rows();
        double gapX = geometry.columnWidth() >= LEAST_SIZE_WITH_GAP ? 1 : 0;
        double gapY = gapX > 0 && geometry.rowHeight() >= LEAST_SIZE_WITH_GAP ? 1 : 0;
        double[] ys = new double[rows + 1];
        for (int row = 0; row <= rows; row++) {
            ys[row] = geometry.y(row);
        }
        int recorded = map.endOfRecording();
        for (int column = 0; column < map.grid.columns(); column++) {
            double x = geometry.x(column);
            double width = geometry.x(column + 1) - x - gapX;
            for (int row = 0, cell = column * rows; row < rows && cell < recorded; row++, cell++) {
                double heat = Math.min(1, Units.share(map.cost(cell), map.scale));
                double height = ys[row + 1] - ys[row] - gapY;
                graphics.setFill(map.cost(cell) == 0 ? palette.surface() : colours[(int) (heat * (LEVELS - 1))]);
                graphics.fillRect(x, ys[row], width, height);
                if (map.selectedCost(cell) > 0) {
                    graphics.setFill(palette.highlight());
                    double share =
                            Math.min(1, Units.share(map.selectedCost(cell), Math.max(map.scale, map.cost(cell))));
                    graphics.fillRect(x, ys[row], Math.ceil(share * width), height);
                }
                if (map.lost(cell) > 0) {
                    graphics.setFill(palette.text());
                    double mark = Math.min(LOSS_MARK, Math.ceil(width / 2));
                    graphics.fillRect(x + width - mark, ys[row], mark, height);
                }
            }
        }
    }

    /** Veils the cells outside the filter, and draws a line round those inside. */
    private static void paintFilter(Surface graphics, HeatGeometry geometry, int first, int end, Palette palette) {
        int rows = geometry.grid().rows();
        graphics.setFill(palette.background().deriveColor(0, 1, 1, 0.66));
        for (int column = 0; column < geometry.grid().columns(); column++) {
            double x = geometry.x(column);
            double width = geometry.x(column + 1) - x;
            double top = geometry.y(Math.max(0, Math.min(rows, first - column * rows)));
            double bottom = geometry.y(Math.max(0, Math.min(rows, end - column * rows)));
            graphics.fillRect(x, geometry.y(0), width, top - geometry.y(0));
            graphics.fillRect(x, bottom, width, geometry.y(rows) - bottom);
        }
        graphics.setFill(palette.accent());
        for (int cell = first; cell < end; cell++) {
            int row = cell % rows;
            double left = geometry.x(cell / rows) - 1;
            double top = geometry.y(row) - 1;
            double width = geometry.x(cell / rows + 1) - left;
            double height = geometry.y(row + 1) - top;
            if (row == 0 || cell == first) {
                graphics.fillRect(left, top, width, 1);
            }
            if (row == rows - 1 || cell == end - 1) {
                graphics.fillRect(left, top + height - 1, width, 1);
            }
            if (cell - rows < first) {
                graphics.fillRect(left, top, 1, height);
            }
            if (cell + rows >= end) {
                graphics.fillRect(left + width - 1, top, 1, height);
            }
        }
    }

    private static void paintAxes(Surface graphics, HeatGeometry geometry, Palette palette) {
        HeatGrid grid = geometry.grid();
        graphics.setFont(Fonts.TINY);
        double bottom = geometry.y(grid.rows());
        long step = grid.columnNanos() * Ticks.roundStep(LABEL_WIDTH / geometry.columnWidth());
        for (int column = 0; column < grid.columns(); column++) {
            long time = grid.time(column * grid.rows());
            if (time % step == 0 && geometry.x(column) + LABEL_WIDTH * 0.7 < geometry.width()) {
                graphics.setFill(palette.border());
                graphics.fillRect(geometry.x(column), bottom + Spacing.XS, 1, Spacing.M);
                graphics.setFill(palette.mutedText());
                graphics.fillText(Ticks.seconds(time, step), geometry.x(column) + Spacing.XS, bottom + Spacing.M);
            }
        }
        graphics.setFill(palette.mutedText());
        graphics.setTextAlign(TextAlignment.RIGHT);
        double height = bottom - geometry.y(0);
        long down = Ticks.roundStep(grid.columnNanos() * LABEL_HEIGHT / Math.max(1, height));
        for (long offset = 0; offset < grid.columnNanos(); offset += down) {
            double y = geometry.y(0) + Math.rint(height * offset / grid.columnNanos());
            graphics.fillText(offset == 0 ? "+0" : "+" + brief(offset), HeatGeometry.LEFT - Spacing.S, y + Spacing.XS);
        }
    }

    /** "10 ms" and not "10.0 ms". */
    static String brief(long nanos) {
        return Units.duration(nanos).replaceFirst("\\.0+ ", " ");
    }

    private static Color[] colours(Palette palette) {
        return palette.dark() ? DARK : LIGHT;
    }

    private static Color[] ramp(int... stops) {
        Color[] colours = new Color[LEVELS];
        for (int level = 0; level < LEVELS; level++) {
            double place = (double) level / (LEVELS - 1) * (stops.length - 1);
            int stop = Math.min(stops.length - 2, (int) place);
            colours[level] = Palette.rgb(stops[stop]).interpolate(Palette.rgb(stops[stop + 1]), place - stop);
        }
        return colours;
    }
}
