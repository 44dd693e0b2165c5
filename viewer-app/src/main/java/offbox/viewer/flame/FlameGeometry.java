package offbox.viewer.flame;

import offbox.analysis.flame.FlameLayout.Box;
import org.jspecify.annotations.Nullable;

/**
 * Where a picture's boxes are on the canvas, in whole pixels. While a resize waits for its new picture, the old one is
 * stretched.
 *
 * @param scroll how many pixels of the root's end are out of sight
 */
record FlameGeometry(FlamePicture picture, double width, double height, double scroll, boolean icicle) {
    static final double LINE = 19;
    static final double MARGIN = 4;

    static double contentWidth(double canvasWidth) {
        return Math.max(1, canvasWidth - 2 * MARGIN + 1);
    }

    double left(Box box) {
        return pixel(box.x());
    }

    /** Less the pixel that parts it from its neighbour. */
    double width(Box box) {
        return Math.max(1, pixel(box.x() + box.width()) - left(box) - 1);
    }

    double top(int line) {
        double fromRoot = MARGIN + line * LINE - Math.round(scroll);
        return icicle ? fromRoot : Math.floor(height) - fromRoot - LINE + 1;
    }

    double top(Box box) {
        return top(picture.fold().line(box.depth()));
    }

    int firstLine() {
        return Math.max(0, lineFromRoot(0));
    }

    int lastLine() {
        return lineFromRoot(height);
    }

    /** In the fold's line this is a box of the first hidden row. */
    @Nullable
    Box boxAt(double x, double y) {
        int line = lineFromRoot(icicle ? y : Math.floor(height) - y);
        return picture.layout().boxAt((x - MARGIN) / stretch(), picture.fold().depth(line));
    }

    private int lineFromRoot(double distance) {
        return (int) Math.floor((distance + scroll - MARGIN) / LINE);
    }

    private double pixel(double x) {
        return MARGIN + Math.round(x * stretch());
    }

    private double stretch() {
        return contentWidth(width) / picture.width();
    }
}
