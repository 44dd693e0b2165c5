package offbox.viewer.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.sources.SymbolOptions;
import offbox.store.ProfileFile;
import offbox.testing.Checkout;
import offbox.testing.Programs;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SymbolsPaneTest extends WindowTest {
    private static final Path ARCHIVE = Checkout.example("before.data.tar.bz2");

    private RecordingState state;
    private SymbolsPane pane;

    /** The example, away from its archive. */
    @BeforeEach
    void openWithoutSymbols() throws IOException {
        state = open(Files.copy(Checkout.example("before.data"), folder.resolve("lonely.data")));
        pane = pane(PaneId.SYMBOLS, SymbolsPane.class);
    }

    private BinaryRow program() {
        TableView<?> table = (TableView<?>) named("Binaries");
        return fx(() -> (BinaryRow) table.getItems().get(0));
    }

    private void add(String button, Path answer) {
        answers.add(answer);
        clickOn(button);
        settle();
    }

    @Test
    void aMissingBinaryLeadsTheTableAndItsRemedyCanBeCopied() {
        assertThat(program().status()).isEqualTo("missing");
        assertThat(program().total()).isGreaterThan(0.9);

        clickOn(named("Copy the command"));

        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()))
                .isEqualTo("tar czhf offbox-files.tar.gz " + program().binary().path());
    }

    @Test
    void anArchiveResolvesAgainAndKeepsTheViewUntilItIsRemoved() {
        onFx(() -> state.update(query -> query.withFilter(Filter.NONE.withIgnore("nothing_is_called_this"))));
        Query query = fx(state::query);
        clickOn("missing");

        add("Add archive…", ARCHIVE);

        assertThat(program().status()).isEqualTo("found");
        assertThat(program().source()).isEqualTo("before.data.tar.bz2");
        assertThat(fx(state::query)).isEqualTo(query);
        assertThat(texts())
                .contains("It is the build that was recorded.", program().buildId());

        clickOn(named("Remove archive before.data.tar.bz2"));
        assertThat(program().status()).isEqualTo("missing");
    }

    @Test
    void anotherBuildIsListedAsTurnedDown() {
        add("Add archive…", Checkout.example("after.data.tar.bz2"));
        clickOn("mismatch");

        assertThat(texts())
                .contains("Turned down")
                .anyMatch(text -> text.endsWith(", not " + program().buildId()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Add root…", "Add folder…"})
    void aFolderServes(String button) throws IOException {
        Path unpacked = Files.createDirectory(folder.resolve("unpacked"));
        Programs.run(unpacked, "tar", "xf", ARCHIVE.toString());

        add(button, unpacked);

        assertThat(program().source()).isEqualTo(unpacked.toString());
        assertThat(fx(() -> state.source().symbols().sysroot()) != null).isEqualTo(button.contains("root"));
    }

    @Test
    void aFileThatIsDraggedOntoThePaneIsAddedAndNotOpened() {
        // The headless toolkit's own dragging depends on what earlier tests did with the mouse.
        onFx(() -> {
            Dragboard files =
                    DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
            files.setContent(Map.of(DataFormat.FILES, List.of(ARCHIVE.toFile())));
            pane.fireEvent(
                    new DragEvent(DragEvent.DRAG_DROPPED, files, 0, 0, 0, 0, TransferMode.COPY, null, pane, null));
        });

        assertThat(program().source()).isEqualTo("before.data.tar.bz2");
        assertThat(fx(() -> window.recording().orElseThrow())).isSameAs(state);
    }

    @Test
    void whatIsDroppedIsToldByItsContent() throws IOException {
        Path archive = Files.copy(ARCHIVE, folder.resolve("attachment"));
        Path root = Files.createDirectories(folder.resolve("root/usr")).getParent();
        Path note = Files.writeString(folder.resolve("note.txt"), "hello");

        assertThat(fx(() -> pane.drop(List.of(archive, root, note)))).isTrue();

        assertThat(program().source()).isEqualTo("attachment");
        assertThat(fx(() -> state.source().symbols()))
                .isEqualTo(new SymbolOptions(List.of(note), root, List.of(archive), null, null, false, List.of()));
        assertThat(texts()).anyMatch(text -> text.contains("note.txt is not used"));
        assertThat(fx(() -> pane.drop(List.of(Checkout.example("after.data"))))).isFalse();
    }

    @Test
    void sharesFollowTheFilters() {
        onFx(() -> state.update(query -> query.withFilter(Filter.NONE.withFocus("nothing_is_called_this"))));

        assertThat(program().total()).isZero();
    }

    @Test
    void aSavedProfileTakesNoMoreSymbols() throws IOException {
        Path saved = folder.resolve("saved.offbox");
        try (OutputStream out = Files.newOutputStream(saved)) {
            ProfileFile.write(fx(state::profile), out);
        }
        open(saved);
        SymbolsPane ofSaved = pane(PaneId.SYMBOLS, SymbolsPane.class);

        assertThat(texts()).anyMatch(text -> text.startsWith("A saved profile keeps"));
        assertThat(fx(() -> lookup("Add file…").query().isDisabled())).isTrue();
        assertThat(fx(() -> ofSaved.drop(List.of(ARCHIVE)))).isFalse();
    }
}
