package offbox.viewer.compare;

import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.concurrent.Worker;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionSearch;
import offbox.diagnostics.Failures;
import offbox.viewer.state.Load;
import offbox.viewer.state.LoadService;
import offbox.viewer.state.Page;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Workbench;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.LoadingView;
import offbox.viewer.widgets.Notices;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The tab that compares two recordings, or two time ranges of one. */
public final class ComparePage implements Page {
    private final String title;
    private final StackPane node = new StackPane();
    private final ObjectProperty<CompareView> chosenView = new SimpleObjectProperty<>(CompareView.SIDE_BY_SIDE);

    /** Before and after; none if both sides come from a recording that another tab loads. */
    private final List<LoadService> loaders;

    private FunctionSearch firstSearch = FunctionSearch.NONE;
    private @Nullable FunctionRef firstPick;
    private @Nullable ComparisonView view;

    /** Follows two loads that have started. */
    public ComparePage(Workbench workbench, Load before, Load after, Query query) {
        this(
                titleOf(before.source(), after.source()),
                List.of(new LoadService(before, query), new LoadService(after, query)));
        for (LoadService loader : loaders) {
            loader.stateProperty().addListener((property, old, phase) -> follow(workbench));
            loader.problemProperty().addListener((property, old, problem) -> {
                if (view != null && !problem.isEmpty() && node.getScene() != null) {
                    Notices.problem(node, problem);
                }
            });
        }
        follow(workbench);
    }

    private ComparePage(String title, List<LoadService> loaders) {
        this.title = title;
        this.loaders = loaders;
        node.setMinSize(0, 0);
        Theme.addStylesheet(node, ComparePage.class, "compare.css");
    }

    /** Compare…: asks for the files. {@code open} is the recording in the present tab, if there is one. */
    public static void ask(Workbench workbench, Node owner, @Nullable RecordingState open) {
        Optional<RecordingSource> before = open != null && !open.source().isStandardInput()
                ? Optional.of(open.source())
                : FileDialogs.open(owner, "Choose the recording from before").map(workbench::sourceOf);
        before.ifPresent(first -> FileDialogs.open(owner, "Choose the recording to compare with " + first.name())
                .map(workbench::sourceOf)
                .ifPresent(second -> {
                    Exports.protect(owner.getScene(), first.file());
                    Exports.protect(owner.getScene(), second.file());
                    workbench.add(new ComparePage(workbench, Load.start(first), Load.start(second), Query.DEFAULT));
                }));
    }

    /**
     * Compares two time ranges of an open recording: at first its selected range with the longer of the stretches
     * beside it, or else its two halves.
     */
    public static ComparePage ofRanges(Workbench workbench, RecordingState open) {
        ComparePage page = new ComparePage(open.source().name() + ": two ranges", List.of());
        long length = open.profile().endNanos() - open.profile().startNanos() + 1;
        TimeRange selected = open.query().filter().time();
        long from = Math.max(0, Math.min(length, selected.fromNanos()));
        long to = Math.max(from, Math.min(length, selected.toNanos()));
        if (to - from == length) {
            to = length / 2;
        }
        boolean restIsLater = length - to >= from;
        page.show(
                part(open, open.query().withTime(restIsLater ? new TimeRange(from, to) : new TimeRange(0, from))),
                part(open, open.query().withTime(restIsLater ? new TimeRange(to, length) : new TimeRange(from, to))));
        return page;
    }

    /** What a query selects of a recording, and what to call it: "slow". */
    public record Part(String name, Query query) {}

    /** Compares two selections of an open recording, such as its typical spans with its slow ones. */
    public static ComparePage ofParts(Workbench workbench, RecordingState open, String title, Part before, Part after) {
        ComparePage page = new ComparePage(title, List.of());
        page.show(part(open, before.query()), part(open, after.query()));
        return page;
    }

    private static RecordingState part(RecordingState open, Query query) {
        RecordingState part = new RecordingState(open.source(), open.analyzer());
        part.startWith(query);
        part.loadingProperty().bind(open.loadingProperty());
        part.follow(open);
        return part;
    }

    private static String titleOf(RecordingSource before, RecordingSource after) {
        return ComparisonState.nameOf(before, after) + " vs " + ComparisonState.nameOf(after, before);
    }

    /** What is searched for and selected once both sides have loaded. */
    public void startWith(FunctionSearch search, @Nullable FunctionRef selected) {
        firstSearch = search;
        firstPick = selected;
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void show(String viewName) {
        chosenView.set(CompareView.named(viewName));
    }

    @Override
    public void focusSearch() {
        if (view != null) {
            view.focusSearch();
        }
    }

    @Override
    public void reload() {
        loaders.forEach(LoadService::reload);
    }

    @Override
    public void close() {
        loaders.forEach(LoadService::cancel);
        if (view != null) {
            view.close();
        }
    }

    /** Partial profiles are not compared: what the slower load has not reached yet would show as a change. */
    private void follow(Workbench workbench) {
        if (view != null) {
            return;
        }
        RecordingState before = whole(loaders.get(0));
        RecordingState after = whole(loaders.get(1));
        if (before != null && after != null) {
            show(before, after);
        } else {
            node.getChildren()
                    .setAll(new EqualHalves(progress(loaders.get(0), workbench), progress(loaders.get(1), workbench)));
        }
    }

    private static @Nullable RecordingState whole(LoadService loader) {
        return loader.getState() == Worker.State.SUCCEEDED
                ? loader.recordingProperty().get()
                : null;
    }

    private Node progress(LoadService loader, Workbench workbench) {
        String name = loader.source().name();
        return switch (loader.getState()) {
            case SUCCEEDED ->
                new EmptyState(Feather.CHECK_CIRCLE, name + " is ready", "Waiting for the other recording.");
            case FAILED ->
                new EmptyState(
                                Feather.ALERT_CIRCLE,
                                name + " cannot be opened",
                                Failures.explain(loader.getException()))
                        .action("Try again", loader::reload)
                        .action("Compare other files…", workbench::askToCompare);
            case CANCELLED ->
                new EmptyState(Feather.SLASH, "Loading was cancelled", name + " has not been read.")
                        .action("Try again", loader::reload);
            default -> new LoadingView("Opening " + name, loader);
        };
    }

    private void show(RecordingState before, RecordingState after) {
        ComparisonState state = new ComparisonState(before, after);
        if (chosenView.get() == CompareView.LATENCIES && before.query().cost() == null) {
            state.costs().stream()
                    .filter(cost -> cost.after().cost() == CostKind.SYSCALL_TIME)
                    .forEach(state::chooseCost);
        }
        for (Side side : Side.values()) {
            state.side(side).onShowRequest(pane -> show(pane.optionName()));
        }
        state.onShowRequest(pane -> show(pane.optionName()));
        state.startWith(firstSearch, firstPick);
        view = new ComparisonView(state, chosenView);
        node.getChildren().setAll(view);
    }
}
