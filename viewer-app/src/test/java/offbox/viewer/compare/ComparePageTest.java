package offbox.viewer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.control.TableView;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.tree.FunctionSearch;
import offbox.testing.Checkout;
import offbox.viewer.state.Load;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.api.Test;

class ComparePageTest extends WindowTest {
    @Test
    void compareAsksForTheSecondRecordingAndFindsWhatChanged() {
        open(Checkout.example("before.data"));
        answers.add(Checkout.example("after.data"));
        onFx(window::askToCompare);
        assertThat(texts()).contains("before.data vs after.data", "find_collisions", "slower", "sharpen_tile", "new");
    }

    @Test
    void itCanOpenOnASearchAndASelection() {
        onFx(() -> {
            ComparePage page = new ComparePage(window, example("before.data"), example("after.data"), Query.DEFAULT);
            page.startWith(new FunctionSearch("crc", false), FunctionRef.parse("crc32"));
            window.add(page);
        });
        TableView<?> table = (TableView<?>) named("Changes by function");
        assertThat(fx(() -> ((FunctionChange) table.getSelectionModel().getSelectedItem()).name()))
                .isEqualTo("crc32");
        assertThat(fx(() -> table.getItems().size())).isOne();
    }

    private Load example(String name) {
        return Load.start(window.sourceOf(Checkout.example(name)));
    }

    @Test
    void aSideThatCannotBeOpenedIsNamed() {
        answers.addAll(List.of(Checkout.example("before.data"), folder.resolve("missing.data")));
        onFx(window::askToCompare);
        assertThat(texts()).contains("before.data is ready", "missing.data cannot be opened");
    }

    @Test
    void twoRangesOfOneRecordingStartAsItsHalves() {
        RecordingState open = open(Checkout.example("before.data"));
        onFx(() -> window.add(ComparePage.ofRanges(window, open)));
        assertThat(texts())
                .contains("before.data: two ranges")
                .filteredOn(text -> text.matches("[\\d.]+ – [\\d.]+ s"))
                .hasSize(2);
    }
}
