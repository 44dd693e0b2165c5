package offbox.viewer.help;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.control.ListView;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ManualPageTest extends FxTest {
    @Test
    void everyPageShowsItsTitleAndNoMarkup() {
        ManualPage manual = show(ManualPage::new);
        ListView<?> chapters = (ListView<?>) manual.getLeft();
        assertThat(chapters.getItems()).hasSizeGreaterThan(10);
        for (int index = 0; index < chapters.getItems().size(); index++) {
            int chosen = index;
            onFx(() -> chapters.getSelectionModel().select(chosen));
            List<String> words = fx(() -> manual.lookupAll(".words").stream()
                    .map(text -> ((Text) text).getText())
                    .toList());
            assertThat(words).noneMatch(text -> text.startsWith("## ") || text.contains("|---"));
            assertThat(String.join(
                            "",
                            fx(() -> ((TextFlow) manual.lookup(".level-1"))
                                    .getChildren().stream()
                                            .map(text -> ((Text) text).getText())
                                            .toList())))
                    .isEqualTo(chapters.getItems().get(index).toString().replace("`", ""));
        }
    }
}
