package offbox.viewer.intervals;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;
import offbox.analysis.Analyzer;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.profile.IntervalKind;
import offbox.viewer.compare.ComparePage;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Workbench;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Notices;
import org.kordamp.ikonli.feather.Feather;

/** The two ways from "some spans are slow" to where their time went. */
public final class SlowSpanButtons extends HBox {
    private final RecordingState state;
    private final Workbench workbench;
    private final LatestJob job = new LatestJob();

    public SlowSpanButtons(RecordingState state, Workbench workbench) {
        super(Spacing.XS);
        this.state = state;
        this.workbench = workbench;
        setAlignment(Pos.CENTER);
        setMinWidth(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        Buttons.quiet(
                                "Graph the slow ones",
                                Feather.BAR_CHART_2,
                                () -> withSpans(spans -> {
                                    state.ask(spans.slow());
                                    state.show(PaneId.FLAME);
                                })),
                        Buttons.quiet(
                                "Compare slow with typical",
                                Feather.COLUMNS,
                                () -> withSpans(spans -> workbench.add(ComparePage.ofParts(
                                        workbench,
                                        state,
                                        spans.name() + ": slow vs typical",
                                        new ComparePage.Part("typical", spans.typical()),
                                        new ComparePage.Part("slow", spans.slow()))))));
    }

    private void withSpans(Consumer<SlowAndTypical> action) {
        Analyzer analyzer = state.analyzer();
        Query query = state.analysis().query();
        int selected = state.selection().row(IntervalKind.SPAN);
        MyCode myCode = workbench.settings().myCode();
        job.submit(
                () -> Optional.ofNullable(SlowAndTypical.of(analyzer, query, selected, myCode)),
                found -> found.ifPresentOrElse(
                        action,
                        () -> Notices.problem(
                                this,
                                "These spans do not part into slow and typical ones. Remove a filter, or give another least duration.")));
    }
}
