package offbox.viewer.flame;

import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import offbox.analysis.Analysis;
import offbox.analysis.counters.RatioColors;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Dimension;
import offbox.profile.CodeKind;
import offbox.profile.Function;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Labels;

/** What the colours mean, where they mean more than a name. */
final class Legend extends HBox {
    private static final int MOST_BINARIES = 3;

    private final LatestJob job = new LatestJob();

    Legend() {
        super(Spacing.M);
        setAlignment(Pos.CENTER_RIGHT);
    }

    void show(Analysis analysis, FlameColors colors) {
        job.cancel();
        getChildren().clear();
        if (colors.scheme() == FlameColors.Scheme.KERNEL_USER) {
            add("user", colors.user());
            add("kernel", colors.kernel());
        } else if (colors.scheme() == FlameColors.Scheme.KIND) {
            for (CodeKind kind : CodeKind.values()) {
                add(kind.label(), colors.kind(kind));
            }
        } else if (colors.scheme() == FlameColors.Scheme.BINARY) {
            job.submit(
                    () -> analysis.table(Dimension.DSO),
                    rows -> rows.stream()
                            .filter(row -> row.binary() != Function.NO_BINARY)
                            .limit(MOST_BINARIES)
                            .map(row -> analysis.profile().binaries().get(row.binary()))
                            .forEach(binary -> add(binary.name(), colors.binary(binary.name(), binary.inKernel()))));
        }
    }

    void show(RatioColors ratios, FlameColors colors) {
        job.cancel();
        getChildren().setAll(Labels.of(ratios.ratio().title(), "small-text"));
        ratios.legend(colors).forEach(shade -> add(shade.label(), shade.color()));
    }

    private void add(String name, int rgb) {
        Label entry = Labels.of(name, "muted", "small-text");
        entry.setGraphic(new Circle(4.5, Palette.rgb(rgb)));
        entry.setMaxWidth(130);
        getChildren().add(entry);
    }
}
