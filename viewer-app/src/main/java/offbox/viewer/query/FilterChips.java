package offbox.viewer.query;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import offbox.analysis.Analysis;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.profile.LabelKeys;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.ViewState;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.kordamp.ikonli.feather.Feather;

/** A chip for each filter that is on, with a button that removes it. */
public final class FilterChips extends FlowPane {
    private final RecordingState state;
    private final LatestJob idleJob = new LatestJob();

    public FilterChips(RecordingState state) {
        super(Spacing.XS, Spacing.XS);
        this.state = state;
        setAlignment(Pos.CENTER_LEFT);
        setPrefWrapLength(0);
        setMinWidth(0);
        state.analysisProperty().addListener((property, old, analysis) -> fill());
        fill();
    }

    private void fill() {
        List<Node> nodes = new ArrayList<>();
        if (!state.query().equals(Query.DEFAULT)) {
            for (Chip chip : Chip.of(state.query(), state.profile())) {
                boolean acts = actsOn(chip, state.analysis().measure().cost());
                Node node = chip(chip.kind(), chip.value(), () -> state.update(query -> chip.without()));
                if (!acts) {
                    ((HBox) node)
                            .getChildren()
                            .add(
                                    2,
                                    Buttons.named(
                                            Labels.of("· not this cost", "muted"),
                                            "It filters the list of such events, but does not change the cost that is shown"));
                }
                nodes.add(node);
            }
        }
        getChildren().setAll(nodes);
        idleJob.cancel();
        Analysis analysis = state.analysis();
        if (analysis.query().filter().setsIdleAside()
                && Filter.actsOn(LabelKeys.IDLE, analysis.measure().cost())) {
            idleJob.submit(() -> idleTime(analysis), this::showIdle);
        }
    }

    /** A filter of system calls, for one, does not change the time in waits. */
    private boolean actsOn(Chip chip, CostKind cost) {
        Filter filter = state.query().filter();
        Filter without = chip.without().filter();
        return filter.labels().stream().allMatch(label -> without.has(label.key()) || Filter.actsOn(label.key(), cost))
                && filter.durations().keySet().stream()
                        .allMatch(kind -> without.durations().containsKey(kind) || Filter.actsOn(kind, cost));
    }

    private static long idleTime(Analysis analysis) {
        Query query = analysis.query();
        return analysis.analyzer()
                        .rows(query.withFilter(query.filter().withoutIdle(false)))
                        .totalWeight()
                - analysis.total();
    }

    private void showIdle(long nanos) {
        if (nanos > 0) {
            Node chip = chip(
                    "idle, set aside",
                    Units.duration(nanos),
                    () -> state.update(query -> query.withFilter(query.filter().withoutIdle(false))));
            getChildren().add(0, chip);
        }
    }

    /** A chip for each switch and transform. */
    public static List<Node> ofShape(ViewState state) {
        return Chip.ofShape(Query.DEFAULT.withShape(state.shape())).stream()
                .map(chip ->
                        chip(chip, () -> state.reshape(shape -> chip.without().shape())))
                .toList();
    }

    private static Node chip(Chip chip, Runnable onRemove) {
        return chip(chip.kind(), chip.value(), onRemove);
    }
    /** One chip: "thread", "backend 413". */
    public static Node chip(String kind, String value, Runnable onRemove) {
        Label text = Buttons.named(Labels.of(value), value);
        text.setMaxWidth(170);
        HBox node = new HBox(
                Labels.of(kind, "muted"), text, Buttons.icon(Feather.X, "Remove " + kind + " " + value, onRemove));
        node.getStyleClass().add("chip");
        return node;
    }
}
