package offbox.viewer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.Window;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.profile.Profile;
import offbox.viewer.jobs.Idle;
import offbox.viewer.picture.Png;
import offbox.viewer.state.Load;
import offbox.viewer.state.LoadService;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Notices;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/**
 * A themed stage of 1280×720 and a robot. File dialogs take their answers from {@link #answers}, notices end in
 * {@link #notices}, and a failure on any thread of the window fails the test.
 */
@Tag("slow")
public abstract class FxTest extends FxRobot {
    private static final long PATIENCE_SECONDS = 60;

    protected final Queue<Path> answers = new ConcurrentLinkedQueue<>();
    protected final List<String> notices = new CopyOnWriteArrayList<>();
    protected Stage stage;
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();

    @BeforeEach
    final void openStage() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        WaitForAsyncUtils.autoCheckException = false;
        onFx(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> failures.add(failure));
            Theme.LIGHT.install();
            stage = new Stage();
            stage.setX(0);
            stage.setY(0);
        });
    }

    @AfterEach
    final void closeStage() {
        release(new KeyCode[0]);
        release(new MouseButton[0]);
        onFx(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
        if (!failures.isEmpty()) {
            throw new AssertionError("the window threw", failures.get(0));
        }
    }

    /** Makes a node on the UI thread, shows it alone, and waits until it has settled. */
    protected final <T extends Node> T show(Callable<T> factory) {
        T node = fx(() -> {
            T made = factory.call();
            Scene scene = new Scene(new StackPane(made), 1280, 720);
            Theme.LIGHT.applyTo(scene);
            stage.setScene(scene);
            intercept(scene);
            stage.show();
            return made;
        });
        settle();
        return node;
    }

    protected final void intercept(Scene scene) {
        FileDialogs.answerWith(scene, title -> Optional.ofNullable(answers.poll()));
        Notices.redirect(scene, notices::add);
    }

    protected final RecordingState stateOf(Profile profile) {
        return fx(() -> new RecordingState(RecordingSource.of(Path.of("test.data")), new Analyzer(profile)));
    }

    /** Loads a file as the window does, so that {@link RecordingState#resolveAgain} works. */
    protected final RecordingState load(RecordingSource source) {
        LoadService loader = fx(() -> new LoadService(Load.start(source), Query.DEFAULT));
        settle();
        assertThat(fx(() -> loader.problemProperty().get())).isEmpty();
        return fx(() -> loader.recordingProperty().get());
    }

    /** Reads something on the UI thread. */
    protected static <T> T fx(Callable<T> read) {
        FutureTask<T> task = new FutureTask<>(read);
        Platform.runLater(task);
        try {
            return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException | ExecutionException | TimeoutException failure) {
            throw new AssertionError(failure);
        }
    }

    /** Does something on the UI thread, and waits until the window has settled. */
    protected static void onFx(Runnable action) {
        fx(Executors.callable(action));
        settle();
    }

    /** Waits until no background work is left and everything is laid out and painted. */
    protected static void settle() {
        waitUntil("background work to end", Idle::layOutAndCheck);
    }

    /** Waits for a condition, which is tested on the UI thread. */
    protected static void waitUntil(String what, Callable<Boolean> condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!fx(condition)) {
            assertThat(deadline - System.nanoTime())
                    .as("time left to wait for %s", what)
                    .isPositive();
            WaitForAsyncUtils.sleep(5, TimeUnit.MILLISECONDS);
        }
    }

    /** The texts of all visible labels, buttons and cells. */
    protected final List<String> texts() {
        settle();
        return fx(() -> {
            List<String> texts = new ArrayList<>();
            Window.getWindows().forEach(window -> collectTexts(window.getScene().getRoot(), texts));
            return texts;
        });
    }

    /** The same, within one node. */
    protected static List<String> textsOf(Node node) {
        settle();
        return fx(() -> {
            List<String> texts = new ArrayList<>();
            collectTexts(node, texts);
            return texts;
        });
    }

    /** The visible node with this accessible name, such as an icon button. */
    protected final Node named(String accessibleText) {
        settle();
        return fx(() -> lookup((Node node) -> accessibleText.equals(node.getAccessibleText()) && node.isVisible())
                .query());
    }

    /** TestFX would also click on what a table keeps hidden for reuse. */
    @Override
    public FxRobot clickOn(String query, MouseButton... buttons) {
        clickOn(fx(() -> lookup(query).match(FxTest::isShown).<Node>query()), buttons);
        return this;
    }

    private static boolean isShown(Node node) {
        return node.isVisible() && (node.getParent() == null || isShown(node.getParent()));
    }

    /** A right click. The headless toolkit sends the press but does not ask for the menu. */
    protected final void openMenu(Node owner, Bounds onScreen) {
        rightClickOn(onScreen);
        double x = onScreen.getCenterX();
        double y = onScreen.getCenterY();
        onFx(() -> owner.fireEvent(
                new ContextMenuEvent(ContextMenuEvent.CONTEXT_MENU_REQUESTED, x, y, x, y, false, null)));
    }

    /** Saves the stage as a PNG, to be looked at. */
    protected final void screenshot(Theme theme, Path file) {
        onFx(() -> theme.applyTo(stage.getScene()));
        try (OutputStream out = Files.newOutputStream(file)) {
            Png.write(fx(() -> stage.getScene().snapshot(null)), out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void collectTexts(Node node, List<String> texts) {
        if (node.isVisible()
                && node instanceof Labeled labeled
                && labeled.getText() != null
                && !labeled.getText().isEmpty()) {
            texts.add(labeled.getText().replace(Fonts.HAIR_SPACE, ""));
        }
        if (node.isVisible() && node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().forEach(child -> collectTexts(child, texts));
        }
    }
}
