package offbox.viewer.compare;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.text.TextAlignment;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.runs.RunFiles;
import offbox.analysis.query.Side;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.HoverCard;
import offbox.viewer.widgets.TextFitter;
import offbox.viewer.widgets.ViewportCanvas;
import org.jspecify.annotations.Nullable;

/** A bar for the whole cost of each run of a side, on one scale with the other side's. An odd run stands out. */
final class RunBars extends BorderPane {
    private static final double WIDEST_SLOT = 56;
    private static final double LABEL_HEIGHT = 18;
    private static final double AXIS_WIDTH = 64;

    private final ViewportCanvas canvas = new ViewportCanvas("Runs", this::paint);
    private final TextFitter fitter = new TextFitter(Fonts.SMALL);
    private @Nullable Comparison comparison;
    private Side side = Side.BEFORE;
    private double[] costs = {};

    RunBars(List<Path> files, Consumer<Path> open) {
        HoverCard card = new HoverCard(canvas);
        canvas.addEventHandler(MouseEvent.MOUSE_MOVED, event -> {
            int run = runAt(event.getX());
            if (comparison == null || run < 0) {
                card.hide();
                return;
            }
            Facts facts = new Facts().add("Cost", comparison.amounts().describe(side, costs[run]));
            if (isOdd(comparison, run)) {
                facts.add("Note", "stands far from the others");
            }
            card.setContent(comparison.runNames(side).get(run), facts.add("Double click", "opens this run"));
            card.showAt(event.getX(), event.getY());
        });
        canvas.setOnMouseClicked(event -> {
            int run = runAt(event.getX());
            if (comparison != null && run >= 0 && event.getClickCount() == 2) {
                String name = comparison.runNames(side).get(run);
                files.stream()
                        .filter(file -> RunFiles.nameOf(file).equals(name))
                        .findFirst()
                        .ifPresent(open);
            }
        });
        setMinSize(0, 0);
        setCenter(canvas);
    }

    void show(Comparison shown, Side of) {
        comparison = shown;
        side = of;
        costs = shown.wholeByRun(of);
        canvas.repaint();
    }

    private double slot() {
        return Math.min(WIDEST_SLOT, (canvas.getWidth() - AXIS_WIDTH - Spacing.M) / costs.length);
    }

    private int runAt(double x) {
        int run = (int) Math.floor((x - AXIS_WIDTH) / slot());
        return run >= 0 && run < costs.length ? run : -1;
    }

    private boolean isOdd(Comparison shown, int run) {
        return shown.oddRuns().stream().anyMatch(odd -> odd.side() == side && odd.index() == run);
    }

    private void paint(Surface graphics, double width, double height, Palette palette) {
        Comparison shown = comparison;
        double floor = height - LABEL_HEIGHT;
        if (shown == null || floor < 2 * Spacing.M) {
            return;
        }
        double most = Stream.of(Side.values())
                .flatMapToDouble(each -> Arrays.stream(shown.wholeByRun(each))
                        .map(cost -> shown.amounts().shown(each, cost)))
                .max()
                .orElse(0);
        double pixels = most == 0 ? 0 : (floor - Spacing.S) / most;
        double slot = slot();
        graphics.setFont(Fonts.SMALL);
        graphics.setTextAlign(TextAlignment.CENTER);
        for (int run = 0; run < costs.length; run++) {
            double length = Math.round(shown.amounts().shown(side, costs[run]) * pixels);
            double left = AXIS_WIDTH + run * slot;
            graphics.setFill(
                    isOdd(shown, run) ? palette.series(1) : palette.mutedText().deriveColor(0, 1, 1, 0.45));
            graphics.fillRect(Math.rint(left + slot / 6), floor - length, Math.max(1, Math.rint(slot * 2 / 3)), length);
            graphics.setFill(palette.mutedText());
            String name =
                    RecordingSource.of(Path.of(shown.runNames(side).get(run))).stem();
            graphics.fillText(
                    fitter.width(name) < slot - 2 ? name : slot >= LABEL_HEIGHT ? Integer.toString(run + 1) : "",
                    left + slot / 2,
                    floor + LABEL_HEIGHT / 2);
        }
        double mean = shown.whole().of(side);
        double y = Math.round(floor - shown.amounts().shown(side, mean) * pixels);
        graphics.setFill(palette.text());
        graphics.fillRect(AXIS_WIDTH, y, slot * costs.length, 1);
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText(shown.amounts().format(side, mean), AXIS_WIDTH - Spacing.XS, y);
    }
}
