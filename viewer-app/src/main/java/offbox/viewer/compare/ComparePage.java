package offbox.viewer.compare;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import offbox.analysis.diff.runs.RunFiles;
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

/** The tab that compares two recordings, two lists of runs, or two parts of one recording. */
public final class ComparePage implements Page {
    private final Workbench workbench;
    private final StackPane node = new StackPane();
    private final ObjectProperty<CompareView> chosenView = new SimpleObjectProperty<>(CompareView.SIDE_BY_SIDE);

    /** Before and after; none if both sides come from a recording that another tab loads. */
    private List<SideLoader> loaders = List.of();

    private String title = "";
    private String toldProblem = "";
    private FunctionSearch firstSearch = FunctionSearch.NONE;
    private @Nullable FunctionRef firstPick;
    private @Nullable ComparisonView view;

    /** Follows two loads that have started. Either may be of a folder of runs. */
    public ComparePage(Workbench workbench, Load before, Load after, Query query) {
        this(workbench);
        load(SideLoader.of(before, query, this::follow), SideLoader.of(after, query, this::follow));
    }

    private ComparePage(Workbench workbench) {
        this.workbench = workbench;
        node.setMinSize(0, 0);
        Theme.addStylesheet(node, ComparePage.class, "compare.css");
    }

    /** Asks for one file or several runs a side. {@code open} is the side before, if there is one. */
    public static void ask(Workbench workbench, Node owner, @Nullable RecordingState open) {
        RecordingSource known = open == null || open.source().isStandardInput() ? null : open.source();
        List<Path> before = known != null
                ? List.of(known.file())
                : FileDialogs.openSeveral(owner, "Choose the recording, or all the runs, from before");
        if (before.isEmpty()) {
            return;
        }
        String name = before.size() > 1
                ? "those " + before.size()
                : RecordingSource.of(before.get(0)).name();
        List<Path> after =
                FileDialogs.openSeveral(owner, "Choose the recording, or all the runs, to compare with " + name);
        if (after.isEmpty()) {
            return;
        }
        ComparePage page = new ComparePage(workbench);
        page.load(
                known != null
                        ? SideLoader.of(Load.start(known), Query.DEFAULT, page::follow)
                        : SideLoader.of(workbench, before, Query.DEFAULT, page::follow),
                SideLoader.of(workbench, after, Query.DEFAULT, page::follow));
        workbench.add(page);
    }

    /** Compares the selected time range of an open recording, as the side after, with all the rest; or else its halves. */
    public static ComparePage ofRanges(Workbench workbench, RecordingState open) {
        long length = open.profile().endNanos() - open.profile().startNanos() + 1;
        TimeRange selected = open.query().filter().time();
        boolean whole = selected.fromNanos() <= 0 && selected.toNanos() >= length;
        return ofParts(
                workbench,
                open,
                open.source().name() + ": two ranges",
                new Part(
                        whole ? "first half" : "the rest",
                        open.query().withTime(whole ? new TimeRange(0, length / 2) : TimeRange.ALL)),
                new Part(
                        whole ? "second half" : "the selection",
                        open.query().withTime(whole ? new TimeRange(length / 2, length) : selected)));
    }

    /** What a query selects of a recording, and what to call it: "slow". */
    public record Part(String name, Query query) {}

    /** Compares two selections of an open recording, such as its typical spans with its slow ones. */
    public static ComparePage ofParts(Workbench workbench, RecordingState open, String title, Part before, Part after) {
        ComparePage page = new ComparePage(workbench);
        page.title = title;
        page.show(side(open, before), side(open, after));
        return page;
    }

    private static ComparedSide side(RecordingState open, Part part) {
        RecordingState state = new RecordingState(open.source(), open.analyzer());
        state.startWith(part.query());
        state.follow(open);
        return new ComparedSide(state, List.of(), open.source().file(), part.name());
    }

    /** What is searched for and selected once both sides have loaded. */
    public void startWith(FunctionSearch search, @Nullable FunctionRef selected) {
        firstSearch = search;
        firstPick = selected;
    }

    /** For the File menu. */
    public void exportWebPage() {
        if (view != null) {
            view.exportWebPage();
        }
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
        loaders.forEach(loader -> loader.service().reload());
    }

    @Override
    public void close() {
        loaders.forEach(loader -> loader.service().cancel());
        if (view != null) {
            view.close();
        }
    }

    private void load(SideLoader before, SideLoader after) {
        loaders = List.of(before, after);
        title = name(Side.BEFORE) + " vs " + name(Side.AFTER);
        node.sceneProperty().addListener((property, old, scene) -> {
            for (SideLoader loader : scene == null ? List.<SideLoader>of() : loaders) {
                Exports.protect(scene, loader.place);
                loader.runs.forEach(run -> Exports.protect(scene, run));
            }
        });
        follow();
    }

    /** Two files of one name are told apart by their folders. */
    private String name(Side side) {
        Path place = loaders.get(side.ordinal()).place;
        Path other = loaders.get(side.other().ordinal()).place;
        List<Path> runs = loaders.get(side.ordinal()).runs;
        if (place.equals(other) && !runs.isEmpty()) {
            return RunFiles.nameOf(runs.get(0)) + "…";
        }
        Path file = place.toAbsolutePath().normalize();
        int count = file.getNameCount();
        String name = RecordingSource.of(place).name();
        boolean ambiguous = name.equals(RecordingSource.of(other).name()) && !place.equals(other);
        return ambiguous && count > 1 ? file.subpath(count - 2, count).toString() : name;
    }

    private void follow() {
        if (view != null) {
            tellOfProblem();
        } else if (!loaders.isEmpty()) {
            ComparedSide before = loaders.get(0).loaded(name(Side.BEFORE));
            ComparedSide after = loaders.get(1).loaded(name(Side.AFTER));
            if (before != null && after != null) {
                show(before, after);
            } else {
                node.getChildren()
                        .setAll(new EqualHalves(
                                progress(loaders.get(0).service()),
                                progress(loaders.get(1).service())));
            }
        }
    }

    /** That of a reload, which leaves the comparison as it was. */
    private void tellOfProblem() {
        String problem = loaders.stream()
                .map(loader -> loader.service().problemProperty().get())
                .collect(Collectors.joining(" "))
                .strip();
        if (!problem.isEmpty() && !problem.equals(toldProblem) && node.getScene() != null) {
            Notices.problem(node, problem);
        }
        toldProblem = problem;
    }

    private Node progress(LoadService loader) {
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

    private void show(ComparedSide before, ComparedSide after) {
        ComparisonState state = new ComparisonState(before, after);
        if (chosenView.get() == CompareView.LATENCIES
                && before.recording().query().cost() == null) {
            state.costs().stream()
                    .filter(cost -> cost.after().cost() == CostKind.SYSCALL_TIME)
                    .forEach(state::chooseCost);
        }
        for (Side side : Side.values()) {
            state.side(side).onShowRequest(pane -> show(pane.optionName()));
        }
        state.onShowRequest(pane -> show(pane.optionName()));
        state.startWith(firstSearch, firstPick);
        view = new ComparisonView(state, chosenView, workbench.settings(), workbench::open);
        node.getChildren().setAll(view);
    }
}
