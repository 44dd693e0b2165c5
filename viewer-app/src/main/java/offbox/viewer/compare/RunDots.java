package offbox.viewer.compare;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Rectangle;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.RatioInterval;
import offbox.analysis.query.Side;

/** A change's runs as dots, those before above and those after below, with the ratio's interval through the latter. */
final class RunDots extends Pane {
    static final double WIDTH = 96;
    private static final double HEIGHT = 20;
    private static final double RADIUS = 2.2;
    private static final double BEFORE_Y = 6;
    private static final double AFTER_Y = 14;
    /** The axis spans at least this share of its upper end, so that runs which agree lie together. */
    private static final double LEAST_SPAN = 0.3;

    RunDots() {
        setMinSize(WIDTH, HEIGHT);
        setMaxSize(WIDTH, HEIGHT);
    }

    void show(Change change) {
        getChildren().clear();
        double[] before = change.runs(Side.BEFORE);
        double[] after = change.runs(Side.AFTER);
        DoubleSummaryStatistics all =
                DoubleStream.concat(Arrays.stream(before), Arrays.stream(after)).summaryStatistics();
        if (all.getMax() <= 0) {
            return;
        }
        boolean hasRatio = change.before() > 0 && change.after() > 0;
        RatioInterval interval = change.interval();
        double low = hasRatio ? interval.low() * change.before() : all.getMin();
        double high = hasRatio ? Math.min(interval.high() * change.before(), 2 * all.getMax()) : all.getMax();
        double least = Math.min(low, all.getMin());
        double most = Math.max(high, all.getMax());
        double span = Math.max(most - least, LEAST_SPAN * most);
        DoubleUnaryOperator x = cost -> WIDTH / 2 + (cost - (least + most) / 2) / span * (WIDTH - 4 * RADIUS);
        String tone = ChangeColumns.styleOf(change.verdict());
        if (hasRatio) {
            add(
                    new Rectangle(
                            x.applyAsDouble(low),
                            AFTER_Y - 4,
                            Math.max(1, x.applyAsDouble(high) - x.applyAsDouble(low)),
                            8),
                    "run-interval",
                    tone);
        }
        add(new Rectangle(Math.round(x.applyAsDouble(change.before())), 1, 1, HEIGHT - 2), "run-mean", "same");
        for (double cost : before) {
            add(new Circle(x.applyAsDouble(cost), BEFORE_Y, RADIUS), "run-dot", "same");
        }
        for (double cost : after) {
            add(new Circle(x.applyAsDouble(cost), AFTER_Y, RADIUS), "run-dot", tone);
        }
    }

    private void add(Node shape, String... styles) {
        shape.getStyleClass().addAll(styles);
        getChildren().add(shape);
    }
}
