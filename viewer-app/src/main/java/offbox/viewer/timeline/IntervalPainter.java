package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;

/** Draws a thread's intervals as labelled boxes. */
final class IntervalPainter {
    private static final double NARROWEST_LABEL = 24;
    private static final double NARROWEST_CUT_LABEL = 44;
    private final TextFitter fitter;

    IntervalPainter(TextFitter fitter) {
        this.fitter = fitter;
    }

    /** The strip of a track in which one lane is drawn. */
    private record Strip(Surface graphics, TimelineGeometry geometry, IntervalLane lane, double top, double height) {
        double x(int pixel) {
            return geometry.x(lane.axis.time(pixel));
        }

        double xOfClock(long time) {
            return geometry.x(time - geometry.tracks().counts.profile.startNanos());
        }

        void fill(double left, double right, Color colour) {
            graphics.setFill(colour);
            graphics.fillRect(left, top, Math.max(1, right - left - 1), height);
        }

        /** As one image: a rectangle each would be thousands of them in a frame. */
        void fillSlivers(Palette palette) {
            if (!lane.hasSlivers()) {
                return;
            }
            int[] colours = Arrays.stream(Shade.values())
                    .mapToInt(shade -> Palette.argb(shade.colour(palette, true)))
                    .toArray();
            TimeAxis screen = geometry.axis();
            double first = lane.axis.x(screen.from());
            double step = screen.nanosPerPixel() / lane.axis.nanosPerPixel();
            int[] pixels = new int[(int) screen.width()];
            for (int x = 0; x < pixels.length; x++) {
                Shade shade = lane.sliverAt((int) Math.floor(first + (x + 0.5) * step));
                pixels[x] = shade == null ? 0 : colours[shade.ordinal()];
            }
            WritableImage image = new WritableImage(pixels.length, 1);
            image.getPixelWriter()
                    .setPixels(0, 0, pixels.length, 1, PixelFormat.getIntArgbPreInstance(), pixels, 0, pixels.length);
            graphics.drawImage(image, TimelineGeometry.NAMES, top, pixels.length, height);
        }
    }

    void paint(Surface graphics, TimelinePainter.View view, TimelinePicture picture, int track, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        graphics.setFont(Fonts.TINY);
        for (TimelineCounts.Intervals intervals : geometry.tracks().counts.intervals) {
            TimelineGeometry.Band band = geometry.band(track, intervals.kind());
            Strip strip =
                    new Strip(graphics, geometry, picture.lane(track, intervals.kind()), band.top(), band.height());
            strip.fillSlivers(palette);
            for (IntervalLane.Box box : strip.lane().boxes()) {
                paintBox(strip, box, intervals, palette);
            }
            markFailures(strip, palette);
            outlineSelected(strip, intervals.table(), track, view.selection().row(intervals.kind()), palette);
        }
    }

    private void paintBox(Strip strip, IntervalLane.Box box, TimelineCounts.Intervals intervals, Palette palette) {
        IntervalTable table = intervals.table();
        int row = box.row();
        double left = strip.x(box.from());
        double right = strip.x(box.to());
        Shade shade = box.shade();
        strip.fill(left, right, shade.colour(palette, false));
        long inQueue = table.label(LabelKeys.RUN_QUEUE).number(row);
        if (shade != Shade.EXCLUDED_WAIT && shade != Shade.LIT_WAIT && inQueue > 0) {
            double queued = Math.max(left, strip.xOfClock(table.end(row) - inQueue));
            if (queued < right - 1) {
                strip.fill(queued, right, Shade.PREEMPTED.colour(palette, false));
            }
        }
        if (right - left >= NARROWEST_LABEL) {
            label(strip, left, right, labelsOf(intervals, row), !shade.isQuiet(), palette);
        }
    }
    /** The longest first. */
    private static List<String> labelsOf(TimelineCounts.Intervals intervals, int row) {
        String name = intervals.table().name(row);
        if (!intervals.kind().isOffCpu()) {
            return List.of(name + "  " + intervals.text().duration(row), name);
        }
        String place = intervals.text().caller(row);
        return place.isEmpty() ? List.of(name) : List.of(name + " in " + place, place, name);
    }

    private static void markFailures(Strip strip, Palette palette) {
        strip.graphics().setFill(palette.danger());
        BitSet failures = strip.lane().marked();
        for (int pixel = failures.nextSetBit(0);
                pixel >= 0;
                pixel = failures.nextSetBit(failures.nextClearBit(pixel))) {
            double left = strip.x(pixel);
            strip.graphics().fillRect(left - 1, strip.top(), strip.x(failures.nextClearBit(pixel)) - left + 2, 2);
        }
    }

    private static void outlineSelected(Strip strip, IntervalTable table, int track, int row, Palette palette) {
        TrackList tracks = strip.geometry().tracks();
        if (row == Selection.NOTHING
                || row >= table.size()
                || tracks.perCpu()
                || tracks.own(table.thread(row), 0) != track) {
            return;
        }
        double left = strip.xOfClock(table.start(row));
        double right = strip.xOfClock(table.end(row));
        double width = Math.max(2, right - left);
        Surface graphics = strip.graphics();
        graphics.setFill(palette.text());
        graphics.fillRect(left - 1, strip.top() - 1, width + 1, 1);
        graphics.fillRect(left - 1, strip.top() + strip.height(), width + 1, 1);
        graphics.fillRect(left - 1, strip.top(), 1, strip.height());
        graphics.fillRect(left + width - 1, strip.top(), 1, strip.height());
    }

    /** Writes the first of the texts that fits, or else the beginning of the last. */
    private void label(Strip strip, double left, double right, List<String> texts, boolean strong, Palette palette) {
        double start = Math.max(left, TimelineGeometry.NAMES) + Spacing.XS;
        double room = right - start - Spacing.XS;
        String text = texts.stream()
                .filter(each -> fitter.width(each) <= room)
                .findFirst()
                .orElseGet(() -> room >= NARROWEST_CUT_LABEL ? fitter.fit(texts.get(texts.size() - 1), room) : "");
        if (!text.isEmpty()) {
            strip.graphics().setFill(strong ? palette.text() : palette.mutedText());
            strip.graphics().fillText(text, start, strip.top() + Math.floor(strip.height() / 2));
        }
    }
}
