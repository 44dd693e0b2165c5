package offbox.viewer.intervals;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import javafx.scene.Node;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.testing.Profiles;
import offbox.viewer.details.DetailsPane;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.testing.Stall;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class WaitsPaneTest extends WindowTest {
    private static final String ROOT_CAUSE = "while archiver 104 was sleeping in throttle > rest";

    private RecordingState state;

    @BeforeEach
    void openStall() throws IOException {
        state = open(Stall.savedIn(folder));
    }

    @Test
    void oneClickNamesTheCauseAndIdleWaitsStayAsideUntilAskedFor() {
        clickOn("Waits");
        IntervalsPane pane = pane(PaneId.WAITS, IntervalsPane.class);

        assertThat(textsOf(pane))
                .contains("append", "rotate", "4 waits · 120 ms")
                .doesNotContain("next_request")
                .anyMatch(text -> text.startsWith("archiver was sleeping in throttle > rest (9"));

        clickOn("Idle");
        assertThat(textsOf(pane)).contains("next_request", "5 waits · 148 ms");
        assertThat(fx(state::query)).isEqualTo(Query.DEFAULT);
    }

    @Test
    void underACostOfWaitsTheIdleSwitchIsTheSharedFilterAndTheDetailsRankWhoWaited() {
        onFx(() -> state.update(query -> query.withCost(CostKind.OFF_CPU)));
        pane(PaneId.WAITS, IntervalsPane.class);
        assertThat(textsOf(lookup((Node node) -> node instanceof DetailsPane).query()))
                .containsSubsequence("Most time off the CPU", "append", "rotate", "throttle > rest")
                .doesNotContain("[sleeping]");

        clickOn("Idle");
        waitUntil("all waits", () -> state.analysis().total() == 148 * Profiles.MILLISECOND);
    }

    @Test
    void aLockListsItsHolderWhoseStackAClickSelects() {
        IntervalsPane pane = pane(PaneId.WAITS, IntervalsPane.class);
        clickOn("By lock");
        assertThat(textsOf(pane))
                .contains("journal_lock", "mutex", "60.0 ms", "held by", "rotate", "waited in", "append");

        clickOn(fx(
                () -> from(lookup("#lock-roles").<Node>query()).lookup("rotate").<Node>query()));
        assertThat(selectedFunction()).isEqualTo("rotate");
        assertThat(texts()).containsSubsequence("Stack", "rotate", "flush");
    }

    @Test
    void theChainLeadsPastAThreadThatOnlyQueuedAndStaysWhileItIsWalked() {
        selectSlowWait();
        assertThat(texts())
                .containsSubsequence(
                        "worker 101 was waiting in append for journal_lock",
                        "while flusher 103 was waiting in rotate",
                        ROOT_CAUSE);

        clickOn("while flusher 103 was waiting in rotate");
        assertThat(selectedThread()).isEqualTo("flusher");
        clickOn("Go to waker");
        assertThat(selectedThread()).isEqualTo("archiver");
        assertThat(selectedFunction()).isEqualTo("throttle");
        assertThat(texts())
                .contains("worker 101 was waiting in append for journal_lock")
                .doesNotContain("Go to waker");
        assertThat(fx(() -> state.visibleRangeProperty().get())).isEqualTo(new TimeRange(32_250_000, 78_750_000));
    }

    @Test
    void theWakerOfALockIsWhoeverPassedItOnAndTheCauseIsTheEndOfTheChain() {
        selectSlowWait();
        clickOn("Go to waker");
        assertThat(selectedThread()).isEqualTo("second");

        selectSlowWait();
        clickOn("Go to cause");
        assertThat(selectedThread()).isEqualTo("archiver");

        clickOn("Filter to this wait");
        settle();
        assertThat(fx(() -> state.query().filter().time())).isEqualTo(new TimeRange(39_000_000, 68_000_000));
        assertThat(fx(() -> state.query().filter().threads().tids())).containsExactly(104);
    }

    @Test
    void aSpanShowsTheChainOfItsLongestWaitAndTheSlowOnesAreComparedWithTheRest() {
        pane(PaneId.SPANS, IntervalsPane.class);
        onFx(() -> state.select(Selection.ofInterval(state.profile(), IntervalKind.SPAN, Stall.QUICK_REQUESTS)));
        assertThat(texts()).contains("Its longest wait", ROOT_CAUSE, "21 spans · 72.0 ms");

        clickOn("Graph the slow ones");
        settle();
        assertThat(fx(() -> state.analysis().measure().cost())).isEqualTo(CostKind.CRITICAL_PATH);
        assertThat(fx(() -> state.analysis().total())).isEqualTo(32 * Profiles.MILLISECOND);
        assertThat(flameBox("throttle").getWidth())
                .isGreaterThan(0.8 * flameBox("handle").getWidth());

        pane(PaneId.SPANS, IntervalsPane.class);
        clickOn("Compare slow with typical");
        assertThat(texts()).contains("handle: slow vs typical", "≥ 8.00 ms");
    }

    @Test
    void theCriticalPathIsThereFromTheLoadOnSoChoosingItChangesNoIds() {
        onFx(() -> state.update(query -> query.withCost(CostKind.CRITICAL_PATH)));

        assertThat(fx(() -> state.analysis().analyzer())).isSameAs(fx(state::analyzer));
    }

    @Test
    void aFilterThatCannotChangeTheCostSaysSo() {
        onFx(() -> state.update(
                query -> query.withCost(CostKind.OFF_CPU).withDuration(IntervalKind.WAIT, DurationRange.atLeast(1))));
        assertThat(texts()).doesNotContain("· not this cost");

        onFx(() -> state.update(query -> query.withDuration(IntervalKind.SYSCALL, DurationRange.atLeast(1))));
        assertThat(texts()).containsOnlyOnce("· not this cost");
    }

    private void selectSlowWait() {
        onFx(() -> state.select(
                Selection.ofInterval(state.profile(), IntervalKind.WAIT, Stall.slowWait(state.profile()))));
    }

    private String selectedFunction() {
        settle();
        return fx(() -> state.functions().get(state.selection().function()).name());
    }

    private String selectedThread() {
        settle();
        return fx(() -> state.profile()
                .threads()
                .get(state.selection().thread(state.profile()))
                .name());
    }
}
