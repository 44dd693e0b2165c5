package offbox.viewer.testing;

import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import offbox.cli.ViewFlags;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.flame.FlameView;
import offbox.viewer.settings.Settings;
import offbox.viewer.shell.MainWindow;
import offbox.viewer.shell.WindowRequest;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Theme;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The whole window, with settings of its own in {@link #folder}. */
public abstract class WindowTest extends FxTest {
    @TempDir
    protected Path folder;

    protected MainWindow window;

    @BeforeEach
    final void openWindow() {
        onFx(() -> {
            window = new MainWindow(
                    stage,
                    new Settings(folder.resolve("config")),
                    Theme.LIGHT,
                    new WindowRequest.Size(1280, 720),
                    List.of(),
                    ViewFlags::read);
            intercept(stage.getScene());
            window.show(false);
        });
    }

    /** Opens a file in a new tab and waits until it has loaded. */
    protected final RecordingState open(Path file) {
        onFx(() -> window.open(file));
        return fx(() -> window.recording().orElseThrow());
    }

    /** Brings a pane of the chosen tab into view. */
    protected final <T extends RecordingPane> T pane(PaneId id, Class<T> type) {
        settle();
        onFx(() -> window.recording().orElseThrow().show(id));
        return fx(() -> type.cast(lookup((Node node) -> type.isInstance(node)).query()));
    }

    /** Where the widest box of this name is on screen, in the flame graph pane. */
    protected final Bounds flameBox(String name) {
        FlameView view = pane(PaneId.FLAME, FlamePane.class).view();
        return fx(() -> view.localToScreen(view.boundsOf(name).orElseThrow()));
    }
}
