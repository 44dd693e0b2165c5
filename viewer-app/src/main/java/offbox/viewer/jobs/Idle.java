package offbox.viewer.jobs;

import java.util.List;
import javafx.scene.Parent;
import javafx.stage.Window;

/** Tells when the windows show their final picture. */
public final class Idle {
    private Idle() {}

    /** Lays all windows out, which may start more work, and then says whether none is left. For the UI thread. */
    public static boolean layOutAndCheck() {
        if (!BackgroundWork.isIdle()) {
            return false;
        }
        for (Window window : List.copyOf(Window.getWindows())) {
            Parent root = window.getScene().getRoot();
            // A layout pass often asks for another; an animation would ask for ever.
            for (int pass = 0; pass < 4 && (pass == 0 || root.isNeedsLayout()); pass++) {
                root.applyCss();
                root.layout();
            }
        }
        return BackgroundWork.isIdle();
    }
}
