package offbox.viewer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionSearch;
import offbox.testing.Checkout;
import offbox.viewer.state.Load;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.WindowTest;
import offbox.viewer.widgets.FileDialogs;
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

    @Test
    void aSelectedRangeIsTheSideAfterAndIsComparedPerSecondWithAllTheRest() {
        RecordingState open = open(Checkout.example("before.data"));
        onFx(() -> open.update(query -> query.withTime(new TimeRange(1_000_000_000, 1_500_000_000))));
        onFx(() -> window.add(ComparePage.ofRanges(window, open)));

        assertThat(texts())
                .containsSubsequence("Before", "the rest", "After", "the selection")
                .contains("Costs compared per second.", "1 gone", "start_up")
                .anyMatch(text -> text.endsWith("over 500 ms"));
    }

    @Test
    void severalFilesASideAreRunsWithADotForEach() throws IOException {
        Queue<List<Path>> choices = new ArrayDeque<>(List.of(runs("old", 200), runs("new", 600)));
        onFx(() -> FileDialogs.answerWith(stage.getScene(), new FileDialogs.Answers() {
            @Override
            public Optional<Path> answer(String title) {
                return Optional.empty();
            }

            @Override
            public List<Path> answerSeveral(String title) {
                return choices.remove();
            }
        }));
        onFx(window::askToCompare);

        assertThat(texts())
                .contains("old vs new", "price", "1 slower", "Runs", "3 runs, on average 801 samples")
                .noneMatch(text -> text.startsWith("One run"));
        assertThat(fx(() -> lookup(".run-dot.worse").queryAll().stream()
                        .map(Node::getParent)
                        .filter(dots -> dots.getChildrenUnmodifiable().size() == 8)
                        .count()))
                .isGreaterThanOrEqualTo(3);
    }

    @Test
    void aFolderWhoseFirstFileIsNoRunStillOpensAndExportsAsAWebPage() throws IOException {
        runs("old", 200);
        runs("new", 600);
        Files.writeString(folder.resolve("old/README"), "These are from Monday.");
        ComparePage page = fx(() -> new ComparePage(
                window,
                Load.start(window.sourceOf(folder.resolve("old"))),
                Load.start(window.sourceOf(folder.resolve("new"))),
                Query.DEFAULT));
        onFx(() -> window.add(page));
        assertThat(texts()).contains("1 slower").anyMatch(text -> text.startsWith("README is left out"));

        answers.add(folder.resolve("page.html"));
        onFx(page::exportWebPage);
        assertThat(Files.readString(folder.resolve("page.html")))
                .contains("new against old", "price is slower", "run2.folded");
    }

    @Test
    void theSourceViewShowsTheLinesOfTheFunctionThatLeads() {
        onFx(() -> {
            ComparePage page = new ComparePage(window, example("before.data"), example("after.data"), Query.DEFAULT);
            page.show("source");
            window.add(page);
        });

        assertThat(texts())
                .contains(
                        "find_collisions",
                        "total 849 ms → 3.31 s",
                        "Instructions",
                        "One run cannot show variation between runs");
    }

    private List<Path> runs(String side, int price) throws IOException {
        List<Path> runs = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            runs.add(Files.writeString(
                    Files.createDirectories(folder.resolve(side)).resolve("run" + run + ".folded"),
                    "main;a 300\nmain;b 300\nmain;price " + (price + run) + "\n"));
        }
        return runs;
    }
}
