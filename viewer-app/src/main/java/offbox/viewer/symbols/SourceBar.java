package offbox.viewer.symbols;

import java.util.List;
import javafx.scene.layout.FlowPane;
import offbox.sources.SymbolOptions;
import offbox.viewer.query.FilterChips;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Labels;

/** A chip for each source that the user has named, and a hint at how to add more. */
final class SourceBar extends FlowPane {
    private final RecordingState state;

    SourceBar(RecordingState state) {
        super(Spacing.S, Spacing.XS);
        this.state = state;
        getStyleClass().add("source-bar");
        setMinWidth(0);
    }

    void refresh(String hint) {
        getChildren().clear();
        for (GivenSource source : GivenSource.of(state.source().symbols())) {
            getChildren()
                    .add(FilterChips.chip(
                            source.label(),
                            source.name(),
                            () -> state.resolveAgain(
                                    source.removedFrom(state.source().symbols()))));
        }
        SymbolOptions options = state.source().symbols();
        for (String server : options.debuginfod()) {
            List<String> others = options.debuginfod().stream()
                    .filter(each -> !each.equals(server))
                    .toList();
            getChildren()
                    .add(FilterChips.chip(
                            "debuginfod", server, () -> state.resolveAgain(GivenSource.withServers(options, others))));
        }
        getChildren().add(Labels.of(hint, "muted", "small-text"));
    }
}
