package offbox.viewer.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import offbox.analysis.query.TimeRange;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.testing.Profiles;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverviewPaneTest extends FxTest {
    private final List<PaneId> shown = new CopyOnWriteArrayList<>();
    private RecordingState state;

    @BeforeEach
    void showARecording() {
        Profile samples = new Profiles()
                .thread(10, 10, "shop")
                .samples("main;parse 50", "main;copy@libc.so 20")
                .thread(10, 11, "backend")
                .samples("[incomplete];serve 30")
                .build();
        RecordingInfo info = new RecordingInfo(
                "aarch64",
                ByteOrder.LITTLE_ENDIAN,
                "board",
                "6.1.0",
                "6.1",
                null,
                4,
                0,
                List.of("perf", "record", "--", "./shop", "two words"),
                RecordingInfo.CallGraph.DWARF,
                0);
        state = stateOf(new Profile.Builder(info, samples.stacks(), samples.samples())
                .events(samples.events())
                .threads(samples.threads())
                .binaries(samples.binaries())
                .diagnostics(List.of(
                        Diagnostic.warning(Diagnostic.Topic.SYMBOLS, "libssl was not found.", "Add --sysroot.")))
                .build());
        onFx(() -> state.onShowRequest(shown::add));
        show(() -> new OverviewPane(state));
    }

    @Test
    void itSaysWhatWasRecordedWhereAndWhatIsWrong() {
        assertThat(texts())
                .contains(
                        "board",
                        "Linux 6.1.0, aarch64",
                        "4 CPUs",
                        "perf record -- ./shop 'two words'",
                        "100 samples at 1,000 Hz")
                .containsSequence("Complete stacks", "70.0 %")
                .containsSequence("libssl was not found.", "Add --sysroot.");
    }

    @Test
    void theRankingsFollowTheFilters() {
        assertThat(texts()).containsSubsequence("parse", "50 ns", "50.0 %", "serve", "30 ns", "30.0 %", "copy");

        onFx(() -> state.update(query -> query.withTime(new TimeRange(60 * Profiles.MILLISECOND, TimeRange.NO_END))));

        assertThat(texts())
                .containsSubsequence("serve", "30 ns", "75.0 %", "copy", "10 ns", "25.0 %")
                .doesNotContain("parse");
    }

    @Test
    void everyRowLeadsToItsPlace() {
        follow("parse, 50 ns");
        assertThat(selected()).isEqualTo("parse");
        follow("libc.so, 20 ns");
        assertThat(selected()).isEqualTo("copy");
        follow("Cut: deeper than was recorded, 30");
        assertThat(selected()).isEqualTo("[incomplete]");
        follow("backend, 30 ns");
        assertThat(fx(state::query).filter().threads().tids()).containsExactly(11);
        clickOn("Open Symbols");
        settle();

        assertThat(shown)
                .containsExactly(PaneId.FUNCTIONS, PaneId.FUNCTIONS, PaneId.FLAME, PaneId.FLAME, PaneId.SYMBOLS);
    }

    private void follow(String row) {
        clickOn(named(row));
        settle();
    }

    private String selected() {
        return fx(() -> state.functions().get(state.selection().function()).name());
    }
}
