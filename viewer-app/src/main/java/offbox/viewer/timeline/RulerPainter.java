package offbox.viewer.timeline;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import offbox.analysis.query.TimeRange;
import offbox.profile.Notebook;
import offbox.text.Units;
import offbox.viewer.chart.Tick;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;

/** Draws what all views of the time axis have: the ruler, its grid, and the veil outside the time filter. */
public final class RulerPainter {
    private static final double NAMES = TimeAxis.LEFT;
    private static final double RULER = TimelineGeometry.RULER;
    private static final double NOTE_HEIGHT = 13;
    private static final double NARROWEST_NOTE = 4;
    private static final double LONGEST_NOTE = 200;
    static final double MIDDLE = RULER - Spacing.S - 2;

    private final TextFitter tiny;

    public RulerPainter(TextFitter tiny) {
        this.tiny = tiny;
    }

    public static void paintGrid(Surface graphics, TimeAxis axis, double height, Palette palette) {
        graphics.setFill(palette.grid());
        for (Tick tick : axis.ticks()) {
            graphics.fillRect(axis.paneX((long) tick.value()), RULER, 1, height);
        }
    }

    public static void paintVeil(Surface graphics, TimeAxis axis, TimeRange time, double height, Palette palette) {
        if (time.isAll()) {
            return;
        }
        double left = axis.paneX(time.fromNanos());
        double right = axis.paneX(time.toNanos());
        graphics.setFill(palette.background().deriveColor(0, 1, 1, 0.62));
        graphics.fillRect(NAMES, RULER, Math.max(0, left - NAMES), height);
        graphics.fillRect(right, RULER, Math.max(0, NAMES + axis.width() - right), height);
        graphics.setFill(palette.accent());
        graphics.fillRect(left - 1, RULER, 1, height);
        graphics.fillRect(right, RULER, 1, height);
    }

    /** Covers what was drawn beyond the axis, which is cheaper than a clip. */
    public static void clearMargins(Surface graphics, TimeAxis axis, double height, Palette palette) {
        graphics.setFill(palette.background());
        graphics.fillRect(NAMES + axis.width(), 0, TimeAxis.RIGHT + 1, height);
        graphics.setFill(palette.surface());
        graphics.fillRect(0, 0, NAMES, height);
    }

    /** Times, the length of the time filter and the place of a zoom. Nothing is written from {@code free} on. */
    public void paint(Surface graphics, TimeAxis axis, TimeRange time, double free, Palette palette) {
        double width = NAMES + axis.width() + TimeAxis.RIGHT + 1;
        graphics.setFill(palette.surface());
        graphics.fillRect(0, 0, width, RULER);
        graphics.setFont(Fonts.TINY);
        double left = Math.max(NAMES, axis.paneX(time.fromNanos()));
        double right = Math.min(NAMES + axis.width(), axis.paneX(time.toNanos()));
        boolean filtered = !time.isAll() && right >= left;
        if (filtered) {
            graphics.setFill(palette.selection());
            graphics.fillRect(left - 1, 0, right - left + 2, RULER);
        }
        String length =
                filtered ? Units.duration(Math.min(axis.length(), time.toNanos()) - Math.max(0, time.fromNanos())) : "";
        double badge = Math.ceil(tiny.width(length)) + Spacing.M;
        double badgeLeft = Math.rint(Math.max(NAMES, Math.min(free - badge, (left + right - badge) / 2)));
        for (Tick tick : axis.ticks()) {
            double x = axis.paneX((long) tick.value());
            double end = x + Spacing.XS + tiny.width(tick.label());
            if (x < free) {
                graphics.setFill(palette.border());
                graphics.fillRect(x, RULER - Spacing.S, 1, Spacing.S);
            }
            if (end < free && !(filtered && end > badgeLeft - 2 && x < badgeLeft + badge)) {
                graphics.setFill(palette.mutedText());
                graphics.fillText(tick.label(), x + Spacing.XS, MIDDLE);
            }
        }
        if (filtered) {
            graphics.setFill(palette.accent());
            graphics.fillRoundRect(badgeLeft, MIDDLE - 8, badge, 16, 16);
            graphics.setFill(palette.background());
            graphics.fillText(length, badgeLeft + Spacing.M / 2, MIDDLE);
        }
        graphics.setFill(palette.border());
        graphics.fillRect(0, RULER - 1, width, 1);
        if (axis.isZoomed()) {
            double pixelsPerNano = axis.width() / axis.length();
            double shown = Math.max(Spacing.S, (axis.to() - axis.from()) * pixelsPerNano);
            graphics.setFill(palette.accent());
            graphics.fillRoundRect(NAMES + axis.from() * pixelsPerNano, 2, shown, 3, 3);
        }
    }

    /** A bracket along the ruler's top for each note on a time range, with as much of its text as there is room for. */
    public void paintNotes(Surface graphics, TimeAxis axis, List<Notebook.Note> notes, Palette palette) {
        List<Notebook.Note> shown = notesInView(axis, notes);
        graphics.setFont(Fonts.TINY);
        for (int at = 0; at < shown.size(); at++) {
            Notebook.Note note = shown.get(at);
            double left = Math.max(NAMES, axis.paneX(note.fromNanos()));
            double right = Math.max(left + NARROWEST_NOTE, Math.min(NAMES + axis.width(), axis.paneX(note.toNanos())));
            double next = at + 1 < shown.size() ? axis.paneX(shown.get(at + 1).fromNanos()) : NAMES + axis.width();
            String text = tiny.fit(
                    note.text().lines().findFirst().orElse(""), Math.min(LONGEST_NOTE, next - left - Spacing.S));
            graphics.setFill(palette.highlight().interpolate(palette.surface(), 0.75));
            graphics.fillRect(left, 0, Math.max(right - left, tiny.width(text) + Spacing.S), NOTE_HEIGHT);
            graphics.setFill(palette.highlight());
            graphics.fillRect(left, RULER - 3, right - left, 3);
            graphics.fillRect(left, 0, 1, RULER);
            graphics.setFill(palette.text());
            graphics.fillText(text, left + Spacing.XS, NOTE_HEIGHT / 2);
        }
    }

    /** The note whose flag is at a place in the pane. */
    Optional<Notebook.Note> noteAt(TimeAxis axis, List<Notebook.Note> notes, double x, double y) {
        return notesInView(axis, notes).stream()
                .filter(note -> {
                    double left = Math.max(NAMES, axis.paneX(note.fromNanos()));
                    double flag = Math.min(LONGEST_NOTE, tiny.width(note.text())) + Spacing.S;
                    return y < NOTE_HEIGHT && x >= left && x < Math.max(left + flag, axis.paneX(note.toNanos()));
                })
                .reduce((earlier, later) -> later);
    }

    private static List<Notebook.Note> notesInView(TimeAxis axis, List<Notebook.Note> notes) {
        return notes.stream()
                .filter(note ->
                        note.function() == null && note.toNanos() >= axis.from() && note.fromNanos() <= axis.to())
                .sorted(Comparator.comparingLong(Notebook.Note::fromNanos))
                .toList();
    }
}
