package offbox.viewer.heatmap;

import javafx.geometry.Rectangle2D;

/** Where the cells lie on the canvas, in whole pixels. Labels stand to the left and below. */
record HeatGeometry(HeatGrid grid, double width, double height) {
    static final double LEFT = 64;
    static final double TOP = 12;

    private static final double RIGHT = 16;
    private static final double BOTTOM = 26;

    double columnWidth() {
        return Math.max(1, width - LEFT - RIGHT) / grid.columns();
    }

    double rowHeight() {
        return Math.max(1, height - TOP - BOTTOM) / grid.rows();
    }

    double x(int column) {
        return LEFT + Math.rint(column * columnWidth());
    }

    double y(int row) {
        return TOP + Math.rint(row * rowHeight());
    }

    Rectangle2D bounds(int cell) {
        int column = cell / grid.rows();
        int row = cell % grid.rows();
        return new Rectangle2D(x(column), y(row), x(column + 1) - x(column), y(row + 1) - y(row));
    }

    boolean contains(double x, double y) {
        return x >= LEFT && x < x(grid.columns()) && y >= TOP && y < y(grid.rows());
    }

    int nearestCell(double x, double y) {
        int column = (int) Math.max(0, Math.min(grid.columns() - 1, (x + 0.5 - LEFT) / columnWidth()));
        int row = (int) Math.max(0, Math.min(grid.rows() - 1, (y + 0.5 - TOP) / rowHeight()));
        return column * grid.rows() + row;
    }
}
