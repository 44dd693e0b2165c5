package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Transform;
import offbox.profile.Notebook;
import offbox.store.ProfileFile;
import offbox.testing.Checkout;
import offbox.viewer.overview.OverviewPane;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class NotebookTest extends WindowTest {
    private Path shop() throws IOException {
        return Files.write(folder.resolve("shop.folded"), List.of("main;parse;lex 10", "main;run;price 30"));
    }

    private void answer(String text) {
        settle();
        write(text, 0).type(KeyCode.ENTER);
        settle();
    }

    @Test
    void notesAndViewsComeBackAndTravelInASavedProfile() throws IOException {
        RecordingState state = open(shop());
        Query dropped = Query.DEFAULT.plus(Transform.drop(FunctionRef.parse("run")));
        clickOn(flameBox("lex"));
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.N);
        answer("slow <b>here");
        onFx(() -> state.update(query -> dropped));
        push(KeyCode.SHORTCUT, KeyCode.D);
        answer("only parsing");
        Path saved = folder.resolve("shop.offbox");
        answers.add(saved);
        push(KeyCode.SHORTCUT, KeyCode.S);
        waitUntil("the file", () -> Files.exists(saved));
        Notebook notebook = fx(() -> state.notebook().content());
        assertThat(ProfileFile.read(saved).notebook()).isEqualTo(notebook);

        for (Path file : List.of(shop(), saved)) {
            RecordingState again = open(file);
            pane(PaneId.OVERVIEW, OverviewPane.class);
            assertThat(texts()).contains("lex", "slow <b>here");
            clickOn("only parsing");
            settle();
            assertThat(fx(again::query)).isEqualTo(dropped);
            assertThat(fx(() ->
                            again.functions().get(again.selection().function()).name()))
                    .isEqualTo("lex");
        }
    }

    @Test
    void aViewFromSomebodyElsesFileCannotNameAServer() throws IOException {
        RecordingState state = open(shop());
        onFx(() -> state.notebook().open(new Notebook.View("trap", List.of("--debuginfod", "http://127.0.0.1:1"))));
        assertThat(notices).singleElement().asString().contains("This view cannot be opened");
        assertThat(fx(() -> state.source().symbols().debuginfod())).isEmpty();
    }

    @Test
    void whatTheUserCountsAsTheirsIsRemembered() {
        RecordingState state = open(Checkout.example("before.data"));
        clickOn("My code");
        MyCode corrected = MyCode.UNCORRECTED.counting("/usr/lib/libz.so", true);
        onFx(() -> state.reshape(shape -> shape.withMyCode(corrected)));
        RecordingState next = open(Checkout.example("after.data"));
        clickOn("My code");
        assertThat(fx(() -> next.shape().myCode())).isEqualTo(corrected);
    }
}
