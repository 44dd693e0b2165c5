package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.analysis.query.CostKind;
import offbox.binaries.Binary;
import offbox.testing.Checkout;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FindingsInWindowTest extends WindowTest {
    private RecordingState openShop() throws IOException {
        return open(Files.write(folder.resolve("shop.folded"), List.of("main;parse;lex 100", "main;run;price 300")));
    }

    private String selected(RecordingState state) {
        settle();
        return fx(() -> state.functions().get(state.selection().function()).name());
    }

    @Test
    void theFirstScreenNamesTheLargestAndAClickShowsIt() throws IOException {
        RecordingState state = openShop();
        settle();
        assertThat(texts())
                .anyMatch(text -> text.startsWith("price takes 75.0 %"))
                .noneMatch(text -> text.startsWith("lex takes"));

        clickOn("Show");

        assertThat(selected(state)).isEqualTo("price");
    }

    @Test
    void theOverviewListsThemAll() throws IOException {
        RecordingState state = openShop();
        settle();
        clickOn("All 2 findings");
        settle();
        clickOn(texts().stream()
                .filter(text -> text.startsWith("lex takes 25.0 %"))
                .findFirst()
                .orElseThrow());

        assertThat(selected(state)).isEqualTo("lex");
    }

    @Test
    void idleTimeIsSetAsideAlsoWhereNoFrameNamesTheCall() {
        RecordingState state = open(Checkout.example("waits.data"));
        onFx(() -> state.update(query -> query.withCost(CostKind.OFF_CPU)));
        settle();

        assertThat(texts())
                .anyMatch(text -> text.startsWith(
                        "acquire_lock waited 642 ms. For 96.8 % of that, journal was sleeping in sync_journal"))
                .anyMatch(text -> text.matches("(?i).*idle.*"))
                .containsSubsequence("acquire_lock", "fetch_upstream");
    }

    @Test
    void theFileMenuPacksARecordingThatThenOpensAlone() {
        open(Checkout.example("before.data"));
        Path pack = folder.resolve("handed-on.tar.zst");
        answers.add(pack);

        clickOn("_File");
        clickOn("Pack with its binaries…");
        waitUntil("the pack", () -> Files.exists(pack));

        RecordingState packed = open(pack);
        assertThat(fx(() -> packed.profile().binaries())).anyMatch(binary -> binary.names() == Binary.Names.DEBUG_INFO);
    }
}
