package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import offbox.cli.Run;
import offbox.profile.Profile;
import offbox.testing.Checkout;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;

class WindowLauncherTest extends FxTest {
    @Test
    void aRecordingFromTheCommandLineIsFreedWithItsTab() throws InterruptedException {
        Thread launcher = new Thread(() -> Run.offbox(Checkout.example("before.data"), "--view", "flame"));
        launcher.start();
        waitUntil(
                "the window",
                () -> lookup((Node node) -> node instanceof RecordingView)
                        .tryQuery()
                        .isPresent());
        settle();
        WeakReference<Profile> profile =
                fx(() -> new WeakReference<>(lookup((Node node) -> node instanceof RecordingView)
                        .queryAs(RecordingView.class)
                        .state()
                        .profile()));
        clickOn(named("Flame graph"));
        push(KeyCode.SHORTCUT, KeyCode.W);
        waitUntil("the profile to be collected", () -> {
            System.gc();
            return profile.get() == null;
        });
        assertThat(launcher.isAlive()).isTrue();
        onFx(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
        launcher.join();
    }
}
