package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Filter;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.analysis.query.Transform;
import offbox.profile.Profile;
import offbox.sources.SymbolOptions;
import offbox.store.ProfileFile;
import offbox.testing.Checkout;
import offbox.viewer.state.Page;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.testing.WindowTest;
import offbox.viewer.widgets.ViewportCanvas;
import org.junit.jupiter.api.Test;

class MainWindowTest extends WindowTest {
    private Path folded(String name, String... lines) throws IOException {
        return Files.write(folder.resolve(name), List.of(lines));
    }

    private Path shop() throws IOException {
        return folded("shop.folded", "main;parse;lex 10", "main;run;price 30");
    }

    private void search(String text) {
        push(KeyCode.SHORTCUT, KeyCode.F).write(text, 0);
        settle();
    }

    @Test
    void aFileOpensFromTheStartPageAndIsRecentAfterItsTabCloses() throws IOException {
        answers.add(shop());
        clickOn("Open…");
        assertThat(flameBox("price").getWidth()).isGreaterThan(flameBox("lex").getWidth());

        clickOn(named("Close shop.folded"));
        assertThat(texts()).contains("Recent", "shop.folded");
    }

    @Test
    void twoRecordingsShareNothing() throws IOException {
        RecordingState first = open(shop());
        clickOn(flameBox("parse"));
        onFx(() -> first.update(query -> query.withFilter(Filter.NONE.withFocus("lex"))));

        RecordingState second = open(folded("other.folded", "main;parse 1", "main;idle 1"));
        assertThat(fx(second::selection)).isEqualTo(Selection.NONE);
        assertThat(fx(second::query)).isEqualTo(Query.DEFAULT);
        assertThat(flameBox("idle").getWidth()).isPositive();

        clickOn("shop.folded");
        assertThat(texts()).contains("only", "lex", "parse");
    }

    @Test
    void aClosedTabFreesItsProfile() throws IOException {
        WeakReference<Profile> profile = new WeakReference<>(open(shop()).profile());
        clickOn(flameBox("parse"));
        for (PaneId pane : PaneId.values()) {
            pane(pane, RecordingPane.class);
        }
        push(KeyCode.SHORTCUT, KeyCode.W);
        moveTo("Open…");
        waitUntil("the profile to be collected", () -> {
            System.gc();
            return profile.get() == null;
        });
    }

    @Test
    void theSearchGivesItsShareAndMarksABadRegex() throws IOException {
        RecordingState state = open(shop());
        clickOn(named("Regular expression"));
        search("le(x");
        assertThat(texts()).contains("Bad regex");
        write(")", 0);
        assertThat(texts()).contains("25.0 %").doesNotContain("Bad regex");

        type(KeyCode.ENTER);
        settle();
        assertThat(fx(() -> state.functions().get(state.selection().function()).name()))
                .isEqualTo("lex");
    }

    @Test
    void theSearchCompletesNames() throws IOException {
        RecordingState state = open(shop());
        search("ric");
        waitUntil(
                "a completion",
                () -> lookup(".auto-complete-popup .list-cell")
                        .match((Node cell) -> "price".equals(((Labeled) cell).getText()))
                        .tryQuery()
                        .isPresent());
        type(KeyCode.ENTER);
        waitUntil(
                "the search to be completed",
                () -> state.searchProperty().get().text().equals("price"));
    }

    @Test
    void aChipRemovesItsTransformAndUndoBringsItBack() throws IOException {
        RecordingState state = open(shop());
        Query dropped = Query.DEFAULT.plus(Transform.drop(FunctionRef.parse("run")));
        onFx(() -> state.update(query -> dropped));
        clickOn(named("Remove drop run"));
        assertThat(fx(state::query)).isEqualTo(Query.DEFAULT);
        clickOn(named("Undo"));
        assertThat(fx(state::query)).isEqualTo(dropped);
    }

    @Test
    void theCommandLineSpellsThePresentView() throws IOException {
        Path file = folded("my shop.folded", "main;run 1");
        RecordingState state = open(file);
        onFx(() -> state.update(query -> query.withSplit(Split.THREAD)));
        push(KeyCode.SHORTCUT, KeyCode.DIGIT3).push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.C);
        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()))
                .isEqualTo("offbox '" + file + "' --split thread --view tree");
    }

    @Test
    void reloadReadsTheFileAgainAndKeepsTheZoom() throws IOException {
        open(shop());
        clickOn(flameBox("parse"));
        folded("shop.folded", "main;parse;scan 10", "main;run 30");
        push(KeyCode.SHORTCUT, KeyCode.R);
        assertThat(flameBox("scan").getWidth()).isEqualTo(flameBox("main").getWidth());
    }

    @Test
    void aFollowerGetsItsLeadersNewProfileAndKeepsItsOwnQuery() throws IOException {
        RecordingState leader = open(shop());
        RecordingState follower = fx(() -> new RecordingState(leader.source(), leader.analyzer()));
        folded("shop.folded", "main;parse 7", "main;run 1");
        onFx(() -> {
            follower.follow(leader);
            follower.update(query -> query.withFilter(Filter.NONE.withFocus("parse")));
            follower.resolveAgain(SymbolOptions.DEFAULT);
        });
        assertThat(fx(leader::analysis).total()).isEqualTo(8);
        assertThat(fx(follower::analysis).total()).isEqualTo(7);
    }

    @Test
    void aFailedReloadKeepsTheProfileAndSaysWhy() throws IOException {
        Path file = shop();
        open(file);
        Files.delete(file);
        push(KeyCode.SHORTCUT, KeyCode.R);
        assertThat(texts()).anyMatch(text -> text.contains("does not exist"));
        assertThat(flameBox("price").getWidth()).isPositive();
    }

    @Test
    void saveWritesTheProfile() throws IOException {
        open(shop());
        answers.add(folder.resolve("shop.offbox"));
        push(KeyCode.SHORTCUT, KeyCode.S);
        settle();
        assertThat(new Analyzer(ProfileFile.read(folder.resolve("shop.offbox")))
                        .analyze(Query.DEFAULT)
                        .total())
                .isEqualTo(40);
    }

    @Test
    void aMissingFileGetsASentence() {
        onFx(() -> window.open(folder.resolve("gone.data")));
        assertThat(texts()).contains("gone.data cannot be opened").anyMatch(text -> text.contains("does not exist"));
    }

    @Test
    void anExportNeverReplacesTheRecording() throws IOException {
        Path file = shop();
        open(file);
        answers.add(file);
        push(KeyCode.SHORTCUT, KeyCode.E);
        settle();
        assertThat(notices).singleElement().asString().contains("is an input");
        assertThat(file).content().startsWith("main;parse;lex 10");
    }

    @Test
    void theLayoutIsRememberedForTheNextRecording() throws IOException {
        open(shop());
        clickOn("Functions").clickOn(named("Second pane")).clickOn(named("Details"));
        open(folded("other.folded", "main 1"));
        assertThat(fx(() -> lookup((Node node) -> node instanceof RecordingPane).queryAll()))
                .extracting(pane -> pane.getClass().getSimpleName())
                .containsExactlyInAnyOrder("FunctionsPane", "TreePane");
    }

    @Test
    void aWindowThatBrieflyFallsToTheDefaultSizeOfGtkStillCountsAsTall() {
        Scene scene = fx(stage::getScene);
        CompletableFuture<List<Double>> duringTheFall = new CompletableFuture<>();
        onFx(() -> {
            scene.heightProperty()
                    .addListener((property, old, height) ->
                            duringTheFall.complete(List.of(height.doubleValue(), WindowSize.heightOf(scene))));
            stage.setWidth(200);
            stage.setHeight(200);
        });
        waitUntil("the fall", duringTheFall::isDone);

        assertThat(duringTheFall.join()).containsExactly(200.0, 720.0);
    }

    @Test
    void aSourceFolderIsRememberedForItsRecording() throws IOException {
        RecordingState state = open(shop());
        onFx(() -> state.addSourceFolder(folder));
        push(KeyCode.SHORTCUT, KeyCode.W);

        assertThat(fx(open(shop())::source).sourceFolders()).containsExactly(folder);
        assertThat(fx(open(folded("other.folded", "main 1"))::source).sourceFolders())
                .isEmpty();
    }

    @Test
    void theExamplesOfTheStartPageOpenOnWhatTheyPromise() {
        clickOn(named("Slow system calls"));
        assertThat(texts()).contains("Each call", "Slowest made by");
        push(KeyCode.SHORTCUT, KeyCode.W);

        clickOn(named("Waiting"));
        assertThat(flameBox("acquire_lock").getWidth()).isPositive();
        assertThat(fx(() ->
                        window.recording().orElseThrow().analysis().measure().cost()))
                .isEqualTo(CostKind.OFF_CPU);
    }

    @Test
    void aRecordingDroppedWithItsArchiveOpensOneTab() {
        onFx(() ->
                window.openDropped(List.of(Checkout.example("before.data.tar.bz2"), Checkout.example("before.data"))));

        assertThat(fx(() -> window.tabs().pages())).extracting(Page::title).containsExactly("before.data");
    }

    @Test
    void tabsOfTheDefaultNameSayTheirFolders() throws IOException {
        Files.createDirectory(folder.resolve("web"));
        RecordingState state = open(folded("web/perf.data", "main 1"));

        assertThat(texts()).contains(Path.of("web", "perf.data").toString());
        assertThat(fx(state::source).stem()).isEqualTo("perf");
    }

    @Test
    void aWindowThatFallsToTheToolkitsDefaultSizeRisesAgain() {
        Stage falling = fx(() -> {
            Stage made = new Stage();
            made.setScene(new Scene(new Pane(), 1000, 600));
            WindowSize.show(made);
            made.setWidth(200);
            return made;
        });

        waitUntil(
                "the size to return",
                () -> falling.getWidth() == 1000 && falling.getScene().getWidth() == 1000);
    }

    @Test
    void everyControlHasANameForScreenReaders() {
        onFx(() -> window.open(Checkout.example("syscalls.data")));
        Set<Node> nameless = new HashSet<>();
        for (PaneId id : PaneId.values()) {
            pane(id, RecordingPane.class);
            nameless.addAll(fx(() -> lookup(MainWindowTest::isNamelessControl).queryAll()));
        }
        assertThat(nameless).isEmpty();
    }

    private static boolean isNamelessControl(Node node) {
        boolean operable = node instanceof ButtonBase
                || node instanceof TextInputControl
                || node instanceof TableView
                || node instanceof ViewportCanvas;
        String name = operable ? (String) node.queryAccessibleAttribute(AccessibleAttribute.TEXT) : "not operable";
        // The menu bar makes its own buttons.
        return node.isVisible() && !node.getStyleClass().contains("menu") && (name == null || name.isBlank());
    }

    @Test
    void helpListsTheShortcutsOfTheMenus() {
        type(KeyCode.F1);
        assertThat(texts()).contains("Copy as command line", "Zoom to the selection");
    }
}
