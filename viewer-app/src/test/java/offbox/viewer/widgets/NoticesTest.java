package offbox.viewer.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.Node;
import javafx.scene.control.Label;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;

class NoticesTest extends FxTest {
    @Test
    void aMessageOfManyLinesLiesInsideItsBox() {
        String message = "Nothing could be saved. ".repeat(20);
        Label owner = show(Label::new);
        onFx(() -> {
            owner.getScene().getProperties().remove(Notices.Listener.class);
            Notices.problem(owner, message);
        });

        Node text = lookup(message).query();
        Node box = lookup(".notification-bar > .pane").query();
        waitUntil("the notice to fade in", () -> text.getParent().getOpacity() == 1);
        settle();
        assertThat(fx(() -> text.getLayoutBounds().getHeight())).isGreaterThan(60);
        assertThat(fx(() ->
                        box.localToScene(box.getLayoutBounds()).contains(text.localToScene(text.getLayoutBounds()))))
                .isTrue();
    }
}
