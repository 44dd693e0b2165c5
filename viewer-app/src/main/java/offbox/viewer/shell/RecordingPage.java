package offbox.viewer.shell;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.concurrent.Worker;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.text.TextAlignment;
import offbox.analysis.query.FunctionRef;
import offbox.diagnostics.Failures;
import offbox.diagnostics.InputException;
import offbox.profile.Notebook;
import offbox.profile.RecordingInfo;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.settings.KeptNotebook;
import offbox.viewer.state.Load;
import offbox.viewer.state.LoadService;
import offbox.viewer.state.Page;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.LoadingView;
import offbox.viewer.widgets.Notices;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The tab of one recording: progress while it loads, then its panes, or why it could not be opened. */
final class RecordingPage implements Page {
    private final MainWindow window;
    private final LoadService loader;
    private final FirstView first;
    private final StackPane node = new StackPane();
    private @Nullable RecordingView view;
    private boolean loadedOnce;
    private @Nullable KeptNotebook keptNotebook;

    RecordingPage(MainWindow window, Load load, FirstView first) {
        this.window = window;
        this.first = first;
        loader = new LoadService(load, first.query());
        loader.recordingProperty().addListener((property, old, state) -> showPanes(Objects.requireNonNull(state)));
        loader.stateProperty().addListener((property, old, phase) -> follow(phase));
        node.setMinSize(0, 0);
        RecordingState loaded = loader.recordingProperty().get();
        if (loaded != null) {
            showPanes(loaded);
        } else {
            showProgress();
        }
    }

    Optional<RecordingView> view() {
        return Optional.ofNullable(view);
    }

    @Override
    public String title() {
        return loader.source().name();
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void reload() {
        loader.reload();
        if (view == null && loader.isRunning()) {
            showProgress();
        }
    }

    @Override
    public void focusSearch() {
        view().ifPresent(RecordingView::focusSearch);
    }

    @Override
    public void close() {
        loader.cancel();
        view().ifPresent(RecordingView::close);
    }

    private void follow(Worker.State phase) {
        if (phase == Worker.State.SUCCEEDED) {
            view().map(RecordingView::state).ifPresent(state -> {
                remember(state.source());
                keepNotebook(state);
                selectFirstFunction(state);
            });
        } else if (view == null && phase == Worker.State.FAILED) {
            showTrouble(Feather.ALERT_CIRCLE, title() + " cannot be opened", Failures.explain(loader.getException()));
        } else if (view == null && phase == Worker.State.CANCELLED) {
            showTrouble(Feather.SLASH, "Loading was cancelled", title() + " has not been read.");
        }
    }

    private void remember(RecordingSource source) {
        RememberedSources.remember(source, window.settings());
        BackgroundWork.execute(window::saveSettings);
    }

    /** Only the whole profile tells which notebook is its own. Notes that were made while it loaded join that. */
    private void keepNotebook(RecordingState state) {
        ObjectProperty<Notebook> content = state.notebook().contentProperty();
        Notebook early = keptNotebook == null ? content.get() : Notebook.EMPTY;
        KeptNotebook kept = new KeptNotebook(window.settings(), state.profile());
        keptNotebook = null;
        content.set(kept.read());
        keptNotebook = kept;
        early.views().forEach(view -> content.set(content.get().with(view)));
        early.notes().forEach(note -> content.set(content.get().replacing(note, note.text())));
    }

    private void openView(RecordingState state, Notebook.View named) {
        try {
            window.viewParser().read(named.arguments()).applyTo(state);
        } catch (InputException failure) {
            Notices.problem(node, Failures.explain(failure));
        }
    }

    private void selectFirstFunction(RecordingState state) {
        FunctionRef wanted = loadedOnce ? null : first.selected();
        loadedOnce = true;
        if (wanted != null) {
            state.select(Selection.ofFunction(state.functions().find(wanted)));
            if (!state.selection().hasFunction()) {
                Notices.problem(node, "The recording has no function " + wanted.text() + ".");
            }
        }
    }

    private void showPanes(RecordingState state) {
        state.searchProperty().set(first.search());
        state.notebook().onOpenRequest(named -> openView(state, named));
        state.notebook().contentProperty().addListener((property, old, notebook) -> {
            if (keptNotebook != null) {
                keptNotebook.write(notebook);
                BackgroundWork.execute(window::saveSettings);
            }
        });
        state.sourceProperty().addListener((property, old, source) -> {
            // New symbol sources are remembered only once they have loaded.
            if (source.symbols().equals(old.symbols())) {
                remember(source);
            }
        });
        view = new RecordingView(
                window,
                state,
                loader,
                PaneId.named(String.valueOf(first.pane())).orElse(null));
        node.getChildren().setAll(view);
        view.requestFocus();
    }

    private void showProgress() {
        LoadingView progress = new LoadingView("Opening " + title(), loader);
        Label header = Labels.wrapping("", "muted");
        header.setTextAlignment(TextAlignment.CENTER);
        header.setMaxWidth(640);
        header.setAlignment(Pos.CENTER);
        header.textProperty().bind(loader.headerProperty().map(RecordingPage::describe));
        progress.getChildren().add(1, header);
        node.getChildren().setAll(progress);
    }

    private void showTrouble(Ikon icon, String title, String reason) {
        node.getChildren()
                .setAll(new EmptyState(icon, title, reason)
                        .action("Try again", this::reload)
                        .action("Open another file…", window::askToOpen));
    }

    private static String describe(RecordingInfo info) {
        List<@Nullable String> machine = Arrays.asList(info.hostname(), info.arch(), info.kernelRelease());
        String command = String.join(" ", info.commandLine());
        return String.join("  ·  ", machine.stream().filter(Objects::nonNull).toList())
                + "\n"
                + (command.length() > 200 ? command.substring(0, 200) + "…" : command);
    }
}
