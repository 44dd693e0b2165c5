package offbox.viewer.widgets;

import java.util.Objects;
import javafx.scene.image.Image;

/** The application's icon. */
public final class Logo {
    private Logo() {}

    /** At 16, 32, 48, 64, 128 or 256 pixels. */
    public static Image image(int pixels) {
        String name = "/offbox/viewer/icons/offbox-" + pixels + ".png";
        return new Image(
                Objects.requireNonNull(Logo.class.getResource(name), name).toExternalForm());
    }
}
