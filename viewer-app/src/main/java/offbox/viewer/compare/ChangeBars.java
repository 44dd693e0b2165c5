package offbox.viewer.compare;

import java.util.List;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.text.TextAlignment;
import offbox.analysis.diff.ChangeColors;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.RatioInterval;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.HoverCard;
import offbox.viewer.widgets.Menus;
import offbox.viewer.widgets.TextFitter;
import offbox.viewer.widgets.ViewportCanvas;
import org.jspecify.annotations.Nullable;

/** A bar for each of the largest changes, to the right if it is slower, with its interval as a whisker. */
final class ChangeBars extends BorderPane {
    private static final int MOST_BARS = 40;
    private static final double HEADER = 26;
    private static final double BAR = 14;
    private static final double VALUE_WIDTH = 68;

    private final ComparisonState state;
    private final ViewportCanvas canvas = new ViewportCanvas("Largest changes", this::paint);
    private final TextFitter fitter = new TextFitter(Fonts.SMALL);
    private List<FunctionChange> rows = List.of();

    /** Where changes are on the canvas. */
    private record Axis(double least, double most, double left, double right) {
        double x(double change) {
            double clamped = Math.max(least, Math.min(most, change));
            return Math.round(left + (clamped - least) / (most - least) * (right - left));
        }
    }

    ChangeBars(ComparisonState state) {
        this.state = state;
        HoverCard card = new HoverCard(canvas);
        canvas.addEventHandler(MouseEvent.MOUSE_MOVED, event -> {
            FunctionChange row = rowAt(event.getY());
            Comparison comparison = state.comparison();
            if (row == null || comparison == null) {
                card.hide();
            } else {
                card.setContent(row.name(), ChangeFlame.describe(comparison.amounts(), row.change(), row.kind()));
                card.showAt(event.getX(), event.getY());
            }
        });
        canvas.setOnMouseClicked(event -> {
            FunctionChange row = rowAt(event.getY());
            if (row != null) {
                state.select(Selection.ofFunction(row.id()));
            }
        });
        state.selectionProperty().addListener((property, old, selection) -> canvas.repaint());
        state.onComparison(comparison -> {
            rows = comparison.functions().stream()
                    .filter(row -> row.accountsForChange() || row.followsCause())
                    .limit(MOST_BARS)
                    .toList();
            canvas.repaint();
        });
        setMinSize(0, 0);
        setCenter(canvas);
        Menus.onRequest(canvas, () -> List.of(Exports.items(state.stem() + "-changes", canvas)));
    }

    private List<FunctionChange> inSight() {
        return rows.subList(0, Math.max(0, Math.min(rows.size(), (int) ((canvas.getHeight() - HEADER) / Spacing.ROW))));
    }

    private @Nullable FunctionChange rowAt(double y) {
        int row = (int) Math.floor((y - HEADER) / Spacing.ROW);
        return row >= 0 && row < inSight().size() ? rows.get(row) : null;
    }

    private static String label(FunctionChange row) {
        return (row.followsCause() ? "  ↳ " : "") + row.name();
    }

    private void paint(Surface graphics, double width, double height, Palette palette) {
        graphics.setFill(palette.border());
        graphics.fillRect(0, HEADER - 1, width, 1);
        graphics.setFill(palette.mutedText());
        graphics.setFont(Fonts.STRONG);
        graphics.fillText("Largest changes", Spacing.M, HEADER / 2);
        graphics.setFont(Fonts.SMALL);
        Comparison comparison = state.comparison();
        List<FunctionChange> shown = inSight();
        if (comparison == null || shown.isEmpty()) {
            graphics.setTextAlign(TextAlignment.CENTER);
            graphics.fillText(rows.isEmpty() ? "Nothing changed beyond noise." : "", width / 2, (height + HEADER) / 2);
            return;
        }
        double nameWidth = Math.min(
                width * 0.36,
                shown.stream()
                                .mapToDouble(row -> fitter.width(label(row)))
                                .max()
                                .orElse(0)
                        + 1);
        Axis axis = axis(shown, 2 * Spacing.M + nameWidth, width - VALUE_WIDTH - Spacing.M);
        for (int index = 0; index < shown.size(); index++) {
            FunctionChange row = shown.get(index);
            double middle = HEADER + (index + 0.5) * Spacing.ROW;
            if (row.id() == state.selection().function()) {
                graphics.setFill(palette.selection());
                graphics.fillRect(0, middle - Spacing.ROW / 2, width, Spacing.ROW);
            }
            graphics.setFill(row.verdict().changed() ? palette.text() : palette.mutedText());
            graphics.setTextAlign(TextAlignment.LEFT);
            graphics.fillText(fitter.fit(label(row), nameWidth), Spacing.M, middle);
            graphics.setTextAlign(TextAlignment.RIGHT);
            graphics.fillText(comparison.amounts().delta(row.change().delta()), width - Spacing.M, middle);
            drawBar(graphics, axis, row.change(), middle, palette);
        }
        graphics.setFill(palette.mutedText());
        graphics.fillRect(axis.x(0), HEADER, 1, shown.size() * Spacing.ROW);
    }

    /** Whiskers may stretch the axis, but not so far that the bars vanish. */
    private static Axis axis(List<FunctionChange> shown, double left, double right) {
        double largest = shown.stream()
                .mapToDouble(row -> Math.abs(row.change().delta()))
                .max()
                .orElse(1);
        double least = 0;
        double most = 0;
        for (FunctionChange row : shown) {
            RatioInterval whisker = whisker(row.change());
            least = Math.min(least, Math.max(whisker.low(), -2 * largest));
            most = Math.max(most, Math.min(whisker.high(), 2 * largest));
        }
        return new Axis(least, most, left, Math.max(left + 1, right));
    }

    /** The interval of the ratio, in the units of the change. What is new or gone has none to draw. */
    private static RatioInterval whisker(Change change) {
        if (change.before() == 0 || change.after() == 0) {
            return new RatioInterval(change.delta(), change.delta());
        }
        RatioInterval ratio = change.interval();
        return new RatioInterval((ratio.low() - 1) * change.before(), (ratio.high() - 1) * change.before());
    }

    private static void drawBar(Surface graphics, Axis axis, Change change, double middle, Palette palette) {
        ChangeColors colors = new ChangeColors(palette.dark());
        int fill = !change.verdict().changed()
                ? colors.same()
                : change.verdict().worse() ? colors.worse(1) : colors.better(1);
        double end = axis.x(change.delta());
        graphics.setFill(Palette.rgb(fill));
        graphics.fillRect(Math.min(end, axis.x(0)), middle - BAR / 2, Math.max(1, Math.abs(end - axis.x(0))), BAR);
        RatioInterval whisker = whisker(change);
        double low = axis.x(whisker.low());
        double high = axis.x(whisker.high());
        if (high > low) {
            graphics.setFill(
                    change.verdict().changed()
                            ? palette.text()
                            : palette.mutedText().deriveColor(0, 1, 1, 0.7));
            graphics.fillRect(low, middle, high - low, 1);
            graphics.fillRect(low, middle - 3, 1, 7);
            graphics.fillRect(high, middle - 3, 1, 7);
        }
    }
}
