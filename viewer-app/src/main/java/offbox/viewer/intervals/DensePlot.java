package offbox.viewer.intervals;

import java.util.Arrays;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import offbox.viewer.theme.Palette;

/** Paints the calls of a crowded chart as squares into one image, which can be made off the UI thread. */
final class DensePlot {
    private DensePlot() {}

    /** It covers the scatter's area, and is clear wherever no call is. */
    static Image paint(Scatter scatter, Palette palette) {
        int width = (int) scatter.area.getWidth();
        int height = (int) scatter.area.getHeight();
        int[] colours = new int[IntervalData.OWN_COLOURS + 1];
        for (int rank = 0; rank < colours.length; rank++) {
            colours[rank] = Palette.argb(IntervalData.colour(palette, rank));
        }
        int failure = Palette.argb(palette.danger());
        int[] pixels = new int[width * height];
        for (int item = 0; item < scatter.points.size(); item++) {
            int row = scatter.points.row(item);
            if (scatter.isInCrowd(row)) {
                boolean red = scatter.data.table().failed(row) && !scatter.crossesFailures();
                boolean faded = scatter.isFaded(row);
                int colour = faded
                        ? Palette.argb(palette.border())
                        : red ? failure : colours[Math.min(scatter.data.rank(row), IntervalData.OWN_COLOURS)];
                // A failure leaves a rim of its cell to the calls that succeeded there.
                int side = red ? Scatter.CELL - 1 : Scatter.CELL;
                double x = ((double) scatter.data.sinceStart(row) - scatter.left) / (scatter.right - scatter.left);
                double y = (scatter.height(row) - scatter.bottom) / (scatter.top - scatter.bottom);
                int left = Math.min(width - 1, (int) (x * width)) / Scatter.CELL * Scatter.CELL;
                int foot = height - Math.min(height - 1, (int) (y * height)) / Scatter.CELL * Scatter.CELL;
                for (int line = Math.max(0, foot - side); line < foot; line++) {
                    if (!faded || pixels[line * width + left] == 0) {
                        Arrays.fill(pixels, line * width + left, line * width + Math.min(width, left + side), colour);
                    }
                }
            }
        }
        WritableImage image = new WritableImage(width, height);
        image.getPixelWriter().setPixels(0, 0, width, height, PixelFormat.getIntArgbPreInstance(), pixels, 0, width);
        return image;
    }
}
