package offbox.viewer.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.BorderPane;
import offbox.analysis.tree.FunctionSearch;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;

class SearchFieldTest extends FxTest {
    @Test
    void aSlowCompletionOfAnEarlierTextIsNeverOffered() {
        SearchField field = show(() -> new SearchField(new SimpleObjectProperty<>(FunctionSearch.NONE)));
        CompletableFuture<Boolean> asked = new CompletableFuture<>();
        CompletableFuture<Boolean> typedOn = new CompletableFuture<>();
        field.setCompletions(text -> {
            asked.complete(true);
            typedOn.join();
            return List.of("like " + text);
        });
        clickOn(".text-field").write("a", 0);
        waitUntil("a request", asked::isDone);

        write("b", 0);
        typedOn.complete(true);

        waitUntil("a completion", () -> lookup("like ab").tryQuery().isPresent());
        assertThat(texts()).doesNotContain("like a");
    }

    @Test
    void theClickThatClosesTheCompletionsAlsoDoesItsOwnWork() {
        CheckBox box = fx(() -> new CheckBox("Elsewhere"));
        SearchField field = fx(() -> new SearchField(new SimpleObjectProperty<>(FunctionSearch.NONE)));
        show(() -> new BorderPane(null, field, null, box, null));
        field.setCompletions(text -> List.of("like " + text));
        clickOn(".text-field").write("a", 0);
        waitUntil("a completion", () -> lookup("like a").tryQuery().isPresent());

        clickOn(box);

        assertThat(fx(box::isSelected)).isTrue();
    }
}
