package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import javafx.scene.Node;
import offbox.analysis.query.ThreadFilter;
import offbox.testing.Profiles;
import offbox.viewer.intervals.IntervalsPane;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.Stall;
import offbox.viewer.testing.WindowTest;
import offbox.viewer.tree.TreePane;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PaneAreaTest extends WindowTest {
    @Test
    void onlyPanesThatTheRecordingFillsHaveATab() throws IOException {
        open(Stall.savedIn(folder));
        assertThat(texts()).contains("Spans", "Waits").doesNotContain("Syscalls");

        pane(PaneId.SYSCALLS, IntervalsPane.class);
        assertThat(texts()).contains("Syscalls", "No system calls were recorded");
    }

    @Test
    void theSecondPaneShowsACostOfItsOwnUnderTheSameFilters() throws IOException {
        RecordingState state = open(Stall.savedIn(folder));
        clickOn(named("Second pane"));
        clickOn(named("Cost of the second pane"));
        clickOn("Off-CPU time");
        settle();
        onFx(() -> state.update(query -> query.withThreads(ThreadFilter.ALL.withComms(Set.of("worker")))));

        assertThat(fx(() -> state.analysis().total())).isEqualTo(41 * Profiles.MILLISECOND);
        assertThat(textsOf(lookup((Node node) -> node instanceof TreePane).query()))
                .containsSubsequence("31.0 ms", "100.0 %", "main")
                .doesNotContain("next_request");
        assertThat(texts()).contains("Off-CPU time, not idle");
    }
}
