package offbox.viewer.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.control.Label;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;

class ScrollerTest extends FxTest {
    @Test
    void noPictureOfTheViewportIsKept() {
        Scroller scroller = show(() -> new Scroller(new Label("content")));
        assertThat(fx(() -> scroller.lookup(".viewport").isCache())).isFalse();
    }
}
