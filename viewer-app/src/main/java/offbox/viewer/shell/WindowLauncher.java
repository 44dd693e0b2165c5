package offbox.viewer.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.transform.Scale;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import offbox.analysis.diff.runs.RunFiles;
import offbox.bytes.OutputFile;
import offbox.diagnostics.Failures;
import offbox.diagnostics.InputException;
import offbox.viewer.compare.ComparePage;
import offbox.viewer.jobs.Idle;
import offbox.viewer.picture.Png;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.Load;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Notices;

/** Starts JavaFX, shows the window, and waits until it is closed. */
public final class WindowLauncher {
    private static final long POLL_MILLISECONDS = 10;
    /** Held here, since a logger that is collected forgets its level. */
    private static final Logger TOOLKIT_LOG = Logger.getLogger("javafx");

    private final WindowRequest request;
    private final Consumer<Throwable> faultLog;
    private final Settings settings = Settings.ofUser();
    private final List<Load> loads = new ArrayList<>();
    private final CompletableFuture<MainWindow> shown = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    private WindowLauncher(WindowRequest request, Consumer<Throwable> faultLog) {
        this.request = request;
        this.faultLog = faultLog;
    }

    /**
     * Returns when the window has closed.
     *
     * @param faultLog hears of failures that nobody expected
     * @throws InputException if there is no display, or a screenshot was asked for and the input cannot be used
     */
    public static void run(WindowRequest request, Consumer<Throwable> faultLog) {
        new WindowLauncher(request, faultLog).launch();
    }

    private void launch() {
        // Loading goes first, so that it overlaps the start of the toolkit.
        for (RecordingSource source : request.sources()) {
            loads.add(Load.startWithWindow(RememberedSources.complete(source, settings)));
        }
        // JavaFX warns at every start that it is on the class path.
        TOOLKIT_LOG.setLevel(request.debug() ? Level.WARNING : Level.OFF);
        Toolkit.start(this::show);
        // Meanwhile the UI thread reads the stylesheets.
        Fonts.load();
        MainWindow window = shown.join();
        Path screenshot = request.screenshot();
        if (screenshot == null) { // The tabs have them now, and must be able to let them go.
            loads.clear();
            closed.join();
            window.saveSettings();
        } else {
            try {
                Image image = settledPicture(window);
                // A comparison loads the runs of a folder itself.
                loads.stream()
                        .filter(load -> loads.size() == 1
                                || !RunFiles.isFolderOfRuns(load.source().file()))
                        .forEach(Load::throwIfFailed);
                OutputFile.write(screenshot, List.of(), out -> Png.write(image, out));
            } finally {
                CompletableFuture.runAsync(window.stage()::close, Platform::runLater)
                        .join();
            }
        }
    }

    private void show() {
        try {
            Theme theme = request.theme() != null ? request.theme() : settings.choice(MainWindow.THEME, Theme.LIGHT);
            theme.install();
            MainWindow window = new MainWindow(
                    new Stage(), settings, theme, request.size(), request.servers(), request.viewParser());
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                faultLog.accept(failure);
                Notices.problem(window.root(), Failures.explain(failure));
            });
            window.stage().addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> closed.complete(true));
            FirstView view = request.view();
            if (loads.size() == 1) {
                window.open(loads.get(0), view);
            } else if (loads.size() == 2) {
                loads.forEach(load ->
                        Exports.protect(window.stage().getScene(), load.source().file()));
                ComparePage comparison = new ComparePage(window, loads.get(0), loads.get(1), view.query());
                comparison.startWith(view.search(), view.selected());
                Optional.ofNullable(view.pane()).ifPresent(comparison::show);
                window.add(comparison);
            }
            // Wherever the pointer happens to lie, it must light nothing in a screenshot.
            window.root().setMouseTransparent(request.screenshot() != null);
            window.show(request.screenshot() == null);
            shown.complete(window);
        } catch (RuntimeException | LinkageError failure) {
            shown.completeExceptionally(failure);
        }
    }

    private static Image settledPicture(MainWindow window) {
        Executor later =
                CompletableFuture.delayedExecutor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS, Platform::runLater);
        Optional<Image> picture = Optional.empty();
        while (picture.isEmpty()) {
            picture = CompletableFuture.supplyAsync(
                            () -> Idle.layOutAndCheck() ? Optional.<Image>of(picture(window)) : Optional.<Image>empty(),
                            later)
                    .join();
        }
        return picture.get();
    }

    /** With as many pixels as the screen gives the window. */
    private static Image picture(MainWindow window) {
        double scale = window.stage().getOutputScaleX();
        Scene scene = window.stage().getScene();
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setTransform(new Scale(scale, scale));
        parameters.setViewport(new Rectangle2D(0, 0, scene.getWidth() * scale, scene.getHeight() * scale));
        return window.root().snapshot(parameters, null);
    }
}
