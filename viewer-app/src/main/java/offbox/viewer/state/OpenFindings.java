package offbox.viewer.state;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import offbox.analysis.Analyzer;
import offbox.analysis.findings.Exhibit;
import offbox.analysis.findings.Finding;
import offbox.analysis.findings.Findings;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.MyCode;
import offbox.analysis.tree.FunctionSearch;
import offbox.profile.IntervalKind;
import offbox.viewer.jobs.LatestJob;
import org.jspecify.annotations.Nullable;

/** The findings of an open recording. They are looked for only once somebody asks, and never in a partial profile. */
public final class OpenFindings {
    private final RecordingState state;
    private final LatestJob job = new LatestJob();
    private final ReadOnlyObjectWrapper<@Nullable Findings> found = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<@Nullable Finding> followed = new ReadOnlyObjectWrapper<>();
    private Supplier<MyCode> myCode = () -> MyCode.UNCORRECTED;
    private @Nullable Search last;

    private record Search(Analyzer analyzer, MyCode myCode) {}

    OpenFindings(RecordingState state) {
        this.state = state;
    }

    /** Null until they are known. */
    public ReadOnlyObjectProperty<@Nullable Findings> foundProperty() {
        return found.getReadOnlyProperty();
    }

    /** The one whose evidence was opened last. */
    public ReadOnlyObjectProperty<@Nullable Finding> followedProperty() {
        return followed.getReadOnlyProperty();
    }

    /** Says whose code is the user's while the query does not. */
    public void judgeBy(Supplier<MyCode> remembered) {
        myCode = remembered;
    }

    /** Looks for them, and again whenever the profile or the user's code changes. */
    public void start() {
        if (last == null) {
            state.analysisProperty().addListener((property, old, analysis) -> search());
            search();
        }
    }

    private void search() {
        MyCode shown = Objects.requireNonNullElseGet(state.shape().myCode(), myCode);
        Search search = new Search(state.analyzer(), new MyCode(shown.mine(), shown.notMine(), List.of()));
        if (!search.equals(last) && !state.profile().partial()) {
            job.submit(() -> Findings.of(search.analyzer(), search.myCode()), found::set);
        }
        last = search;
    }

    /** Shows the evidence, as one step that can be undone. */
    public void follow(Finding finding) {
        followed.set(finding);
        Exhibit exhibit = finding.exhibit();
        if (exhibit.view() != Exhibit.View.RECORDING) {
            state.ask(exhibit.query());
            state.searchProperty().set(FunctionSearch.NONE);
        }
        FunctionRef function = exhibit.function();
        if (exhibit.waitRow() != Exhibit.NO_WAIT) {
            state.select(Selection.ofInterval(state.profile(), IntervalKind.WAIT, exhibit.waitRow()));
        } else {
            state.select(
                    function == null
                            ? Selection.NONE
                            : Selection.ofFunction(state.functions().find(function)));
        }
        state.show(paneOf(exhibit.view()));
    }

    private static PaneId paneOf(Exhibit.View view) {
        return switch (view) {
            case FUNCTIONS -> PaneId.FUNCTIONS;
            case LINES, STACKS -> PaneId.FLAME;
            case LOCKS -> PaneId.WAITS;
            case SPANS -> PaneId.SPANS;
            case SYSCALLS -> PaneId.SYSCALLS;
            case RECORDING -> PaneId.OVERVIEW;
        };
    }
}
