package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import offbox.profile.Profile;
import offbox.profile.SyscallTable;
import offbox.profile.WaitTable;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;

/** Draws a thread's waits and system calls as labelled spans. */
final class SpanPainter {
    private static final double NARROWEST_LABEL = 24;
    private static final double NARROWEST_CUT_LABEL = 44;
    /** Wider spans are pale, for their labels' sake; narrower ones would then be hard to see. */
    private static final double WIDEST_SLIVER = 3;

    /** As in the Syscalls pane: the names that took the most time have a colour each, and the rest share one. */
    private static final int OWN_COLOURS = 7;

    private final TextFitter fitter;

    SpanPainter(TextFitter fitter) {
        this.fitter = fitter;
    }

    private record Span(int row, double left, double right, boolean kept) {}

    /** The strip of a track in which one lane is drawn. */
    private record Strip(
            GraphicsContext graphics, TimelineGeometry geometry, SpanLane lane, double top, double height) {
        double x(int pixel) {
            return geometry.x(lane.axis.time(pixel));
        }

        List<Span> spans() {
            List<Span> spans = new ArrayList<>();
            for (int pixel = 0, end; pixel < lane.width(); pixel = end) {
                end = lane.endOfRun(pixel);
                if (lane.row(pixel) != SpanLane.EMPTY) {
                    spans.add(new Span(lane.row(pixel), x(pixel), x(end), lane.isKept(pixel)));
                }
            }
            return spans;
        }

        void fill(double left, double right, Color colour) {
            graphics.setFill(colour);
            graphics.fillRect(left, top, right - left > WIDEST_SLIVER ? right - left - 1 : right - left, height);
        }
    }

    void paint(
            GraphicsContext graphics, TimelinePainter.View view, TimelinePicture picture, int track, Palette palette) {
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
        for (Span span : strip.spans()) {
            int row = span.row();
            double left = span.left();
            double right = span.right();
            boolean kept = span.kept();
            boolean lit = kept && picture.tint.isLit(waits.stack(row));
            Color hue = lit ? palette.highlight() : hue(kept ? waits.kind(row) : WaitTable.Kind.UNKNOWN, palette);
            boolean quiet = hue.equals(palette.mutedText());
            strip.fill(left, right, pale(hue, !kept ? 0.06 : quiet ? 0.16 : 0.36, palette));
            if (kept && waits.runQueueTime(row) > 0) {
                long woken = waits.start(row) + waits.duration(row) - waits.runQueueTime(row) - profile.startNanos();
                double queued = Math.max(left, strip.geometry().x(woken));
                if (queued < right - 1 && !lit) {
                    strip.fill(queued, right, pale(hue(WaitTable.Kind.PREEMPTED, palette), 0.36, palette));
                }
            }
            if (right - left >= NARROWEST_LABEL) {
                String kind = waits.kind(row).label();
                String place = HoverText.caller(picture, waits.stack(row));
                List<String> labels = place.isEmpty() ? List.of(kind) : List.of(kind + " in " + place, place, kind);
                label(strip, left, right, labels, kept && !quiet, palette);
            }
        }
    }

    private void paintCalls(Strip strip, TimelinePicture picture, Palette palette) {
        Census census = picture.request.tracks().census;
        SyscallTable calls = picture.profile.syscalls();
        for (Span span : strip.spans()) {
            int row = span.row();
            double left = span.left();
            double right = span.right();
            boolean kept = span.kept();
            Color hue = picture.tint.isLit(calls.stack(row))
                    ? palette.highlight()
                    : palette.series(Math.min(OWN_COLOURS, census.callIndex.rank(calls.nameId(row))));
            double strength = right - left > WIDEST_SLIVER ? 0.36 : 0.8;
            strip.fill(left, right, kept ? pale(hue, strength, palette) : palette.grid());
            if (right - left >= NARROWEST_LABEL) {
                String name = calls.name(row);
                label(strip, left, right, List.of(name + "  " + census.callText.duration(row), name), kept, palette);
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
        strip.graphics().setStroke(palette.text());
        strip.graphics().strokeRect(left - 0.5, strip.top() - 0.5, Math.max(2, right - left), strip.height() + 1);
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

    private static Color hue(WaitTable.Kind kind, Palette palette) {
        return switch (kind) {
            case BLOCKED -> palette.danger();
            case PREEMPTED -> palette.series(1);
            case SLEEPING, UNKNOWN -> palette.mutedText();
        };
    }

    private static Color pale(Color hue, double strength, Palette palette) {
        return palette.background().interpolate(hue, strength);
    }
}
