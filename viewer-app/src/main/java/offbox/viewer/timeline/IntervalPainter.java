package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import offbox.analysis.intervals.CodePlace;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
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
    private static final double LOWEST_LABEL = 11;

    private final TextFitter fitter;

    IntervalPainter(TextFitter fitter) {
        this.fitter = fitter;
    }

    /** The strip of a track in which one lane is drawn. */
    private record Strip(Surface graphics, TimelineGeometry geometry, IntervalLane lane, double top, double height) {
        double x(int pixel) {
            return geometry.x(lane.axis.time(pixel));
        }

        double middle() {
            return top + Math.floor(height / 2);
        }

        void fill(double left, double right, Color colour) {
            graphics.setFill(colour);
            graphics.fillRect(left, top, Math.max(1, right - left - 1), height);
        }

        /** As one image: a rectangle each would be thousands of them in a frame. */
        void fillSlivers(Palette palette, boolean idle) {
            int[] colours = Arrays.stream(Shade.values())
                    .mapToInt(shade -> (shade == Shade.IDLE) == idle ? Palette.argb(shade.colour(palette, !idle)) : 0)
                    .toArray();
            TimeAxis screen = geometry.axis();
            double first = lane.axis.x(screen.from());
            double step = screen.nanosPerPixel() / lane.axis.nanosPerPixel();
            int[] pixels = new int[(int) screen.width()];
            boolean any = false;
            for (int x = 0; x < pixels.length; x++) {
                Shade shade = lane.sliverAt((int) Math.floor(first + (x + 0.5) * step));
                pixels[x] = shade == null ? 0 : colours[shade.ordinal()];
                any |= pixels[x] != 0;
            }
            if (any) {
                WritableImage image = new WritableImage(pixels.length, 1);
                image.getPixelWriter()
                        .setPixels(
                                0, 0, pixels.length, 1, PixelFormat.getIntArgbPreInstance(), pixels, 0, pixels.length);
                graphics.drawImage(
                        image, TimelineGeometry.NAMES, idle ? middle() : top, pixels.length, idle ? 1 : height);
            }
        }
    }

    void paint(Surface graphics, TimelinePainter.View view, TimelinePicture picture, int track, Palette palette) {
        TimelineGeometry geometry = view.geometry();
        for (TimelineCounts.Intervals intervals : geometry.tracks().counts.intervals) {
            TimelineGeometry.Band band = geometry.band(track, intervals.kind());
            if (band == null) {
                continue;
            }
            Strip strip =
                    new Strip(graphics, geometry, picture.lane(track, intervals.kind()), band.top(), band.height());
            if (strip.lane().hasSlivers()) {
                strip.fillSlivers(palette, false);
                strip.fillSlivers(palette, true);
            }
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
        if (shade == Shade.IDLE) {
            strip.graphics().setFill(shade.colour(palette, false));
            strip.graphics().fillRect(left, strip.middle(), right - left, 1);
        } else {
            strip.fill(left, right, shade.colour(palette, false));
        }
        long inQueue = table.label(LabelKeys.RUN_QUEUE).number(row);
        if (shade != Shade.EXCLUDED && shade != Shade.LIT && inQueue > 0) {
            double queued = Math.max(left, strip.geometry().xOfClock(table.end(row) - inQueue));
            if (queued < right - 1) {
                strip.fill(queued, right, Shade.PREEMPTED.colour(palette, false));
            }
        }
    }

    /** After the bars: in a group's track, other threads run while one waits. */
    void paintLabels(Surface graphics, TimelineGeometry geometry, TimelinePicture picture, int track, Palette palette) {
        graphics.setFont(Fonts.TINY);
        for (TimelineCounts.Intervals intervals : geometry.tracks().counts.intervals) {
            TimelineGeometry.Band band = geometry.band(track, intervals.kind());
            if (band == null || band.height() < LOWEST_LABEL) {
                continue;
            }
            Strip strip =
                    new Strip(graphics, geometry, picture.lane(track, intervals.kind()), band.top(), band.height());
            for (IntervalLane.Box box : strip.lane().boxes()) {
                double left = strip.x(box.from());
                double right = strip.x(box.to());
                if (box.shade() != Shade.IDLE && right - left >= NARROWEST_LABEL) {
                    graphics.setFill(box.shade() == Shade.EXCLUDED ? palette.mutedText() : palette.onFill());
                    label(strip, left, right, labelsOf(geometry.tracks().counts.profile, intervals, box.row()));
                }
            }
        }
    }

    /** The longest first. */
    private static List<String> labelsOf(Profile profile, TimelineCounts.Intervals intervals, int row) {
        String name = intervals.table().name(row);
        if (!intervals.kind().isOffCpu()) {
            return List.of(name + "  " + intervals.text().duration(row), name);
        }
        String place = CodePlace.of(profile, intervals.table().stack(row)).name();
        return place.isEmpty() ? List.of(name) : List.of(name + " in " + place, place);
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
        if (row == Selection.NOTHING
                || row >= table.size()
                || strip.geometry().tracks().nearest(table.thread(row)) != track) {
            return;
        }
        double left = strip.geometry().xOfClock(table.start(row));
        double width = Math.max(2, strip.geometry().xOfClock(table.end(row)) - left);
        strip.graphics().setFill(palette.text());
        strip.graphics().frame(left - 1, strip.top() - 1, width + 1, strip.height() + 2);
    }

    /** Writes the first of the texts that fits, or else a part of the last. */
    private void label(Strip strip, double left, double right, List<String> texts) {
        double start = Math.max(left, TimelineGeometry.NAMES) + Spacing.XS;
        double room = right - start - Spacing.XS;
        String text = texts.stream()
                .filter(each -> fitter.width(each) <= room)
                .findFirst()
                .orElseGet(() -> room >= NARROWEST_CUT_LABEL ? fitter.fitName(texts.get(texts.size() - 1), room) : "");
        if (!text.isEmpty()) {
            strip.graphics().fillText(text, start, strip.middle());
        }
    }
}
