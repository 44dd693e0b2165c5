package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import offbox.profile.Profile;
import offbox.profile.SyscallTable;
import offbox.profile.WaitTable;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;

/** Draws a thread's waits and system calls as labelled spans. */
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
        double top = geometry.top(track);
        int band = geometry.bandHeight(geometry.tracks().get(track));
        graphics.setFont(Fonts.TINY);
        if (picture.profile.waits().size() > 0) {
            paintWaits(new Strip(graphics, geometry, picture.waits(track), top + 2, band - 4), picture, palette);
        }
        if (picture.profile.syscalls().size() > 0) {
            Strip strip = geometry.callLane() == 0
                    ? new Strip(graphics, geometry, picture.calls(track), top + 2, band - 4)
                    : new Strip(graphics, geometry, picture.calls(track), top + band, geometry.callLane() - 2);
            paintCalls(strip, picture, palette);
            outlineSelected(strip, picture, track, view.selection().syscall(), palette);
        }
    }

    private void paintWaits(Strip strip, TimelinePicture picture, Palette palette) {
        Profile profile = picture.profile;
        WaitTable waits = profile.waits();
        strip.fillSlivers(palette);
        for (IntervalLane.Span span : strip.lane().spans()) {
            int row = span.row();
            double left = strip.x(span.from());
            double right = strip.x(span.to());
            Shade shade = span.shade();
            strip.fill(left, right, shade.colour(palette, false));
            if (shade != Shade.EXCLUDED_WAIT && shade != Shade.LIT_WAIT && waits.runQueueTime(row) > 0) {
                long woken = waits.start(row) + waits.duration(row) - waits.runQueueTime(row) - profile.startNanos();
                double queued = Math.max(left, strip.geometry().x(woken));
                if (queued < right - 1) {
                    strip.fill(queued, right, Shade.PREEMPTED.colour(palette, false));
                }
            }
            if (right - left >= NARROWEST_LABEL) {
                String kind = waits.kind(row).label();
                String place = HoverText.caller(picture, waits.stack(row));
                List<String> labels = place.isEmpty() ? List.of(kind) : List.of(kind + " in " + place, place, kind);
                label(strip, left, right, labels, !shade.isQuiet(), palette);
            }
        }
    }

    private void paintCalls(Strip strip, TimelinePicture picture, Palette palette) {
        TimelineCounts census = picture.request.tracks().census;
        SyscallTable calls = picture.profile.syscalls();
        strip.fillSlivers(palette);
        for (IntervalLane.Span span : strip.lane().spans()) {
            int row = span.row();
            double left = strip.x(span.from());
            double right = strip.x(span.to());
            strip.fill(left, right, span.shade().colour(palette, false));
            if (right - left >= NARROWEST_LABEL) {
                String name = calls.name(row);
                label(
                        strip,
                        left,
                        right,
                        List.of(name + "  " + census.callText.duration(row), name),
                        !span.shade().isQuiet(),
                        palette);
            }
        }
        strip.graphics().setFill(palette.danger());
        BitSet failures = strip.lane().marked();
        for (int pixel = failures.nextSetBit(0);
                pixel >= 0;
                pixel = failures.nextSetBit(failures.nextClearBit(pixel))) {
            double left = strip.x(pixel);
            strip.graphics().fillRect(left - 1, strip.top(), strip.x(failures.nextClearBit(pixel)) - left + 2, 2);
        }
    }

    private static void outlineSelected(Strip strip, TimelinePicture picture, int track, int call, Palette palette) {
        SyscallTable calls = picture.profile.syscalls();
        TrackList tracks = picture.request.tracks();
        if (call == Selection.NOTHING
                || call >= calls.size()
                || tracks.perCpu()
                || tracks.own(calls.thread(call), 0) != track) {
            return;
        }
        long start = calls.start(call) - picture.profile.startNanos();
        double left = strip.geometry().x(start);
        double right = strip.geometry().x(start + calls.span(call));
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
