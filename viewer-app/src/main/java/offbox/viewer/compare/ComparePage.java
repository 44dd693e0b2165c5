package offbox.viewer.compare;

import java.util.Optional;
import javafx.scene.Node;
import offbox.analysis.Query;
import offbox.viewer.state.Load;
import offbox.viewer.state.Page;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Workbench;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.FileDialogs;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The tab that compares two profiles. */
public final class ComparePage implements Page {
    private final String title;
    private final Node node = new EmptyState(Feather.COLUMNS, "Nothing to compare", "");

    /** Follows two loads that have started. */
    public ComparePage(Workbench workbench, Load before, Load after, Query query) {
        this(before.source().name() + " ↔ " + after.source().name());
    }

    private ComparePage(String title) {
        this.title = title;
    }

    /** Compare…: asks for the files. {@code open} is the recording in the present tab, if there is one. */
    public static void ask(Workbench workbench, Node owner, @Nullable RecordingState open) {
        Optional<RecordingSource> before = open != null
                ? Optional.of(open.source())
                : FileDialogs.open(owner, "Choose the recording from before").map(workbench::sourceOf);
        before.ifPresent(first -> FileDialogs.open(owner, "Choose the recording from after")
                .map(workbench::sourceOf)
                .ifPresent(second -> workbench.add(
                        new ComparePage(workbench, Load.start(first), Load.start(second), Query.DEFAULT))));
    }

    /** Compares two time ranges of an open recording. */
    public static ComparePage ofRanges(Workbench workbench, RecordingState open) {
        return new ComparePage(open.source().name() + ": two ranges");
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public Node node() {
        return node;
    }
}
