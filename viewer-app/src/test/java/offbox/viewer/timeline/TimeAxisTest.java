package offbox.viewer.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.analysis.query.TimeRange;
import offbox.testing.Profiles;
import offbox.viewer.chart.Tick;
import org.junit.jupiter.api.Test;

class TimeAxisTest {
    private static final long SECOND = 1_000_000_000;

    private final TimeAxis axis = new TimeAxis(2 * SECOND, 6 * SECOND, 10 * SECOND, 400);

    @Test
    void zoomKeepsTheTimeUnderThePointerInPlace() {
        assertThat(axis.zoomed(2, 100)).isEqualTo(new TimeRange(2_500_000_000L, 4_500_000_000L));
    }

    @Test
    void zoomEndsAtAMicrosecondAndAtTheWholeRecording() {
        assertThat(axis.zoomed(1e12, 0)).isEqualTo(new TimeRange(2 * SECOND, 2 * SECOND + 1000));
        assertThat(axis.zoomed(0.1, 0)).isEqualTo(TimeRange.ALL);
    }

    @Test
    void panningStopsAtTheEndsOfTheRecording() {
        assertThat(axis.panned(-1000)).isEqualTo(new TimeRange(0, 4 * SECOND));
        assertThat(axis.panned(1000)).isEqualTo(new TimeRange(6 * SECOND, 10 * SECOND));
    }

    @Test
    void ticksAreRoundAndHaveJustEnoughDecimals() {
        assertThat(axis.ticks()).extracting(Tick::label).containsExactly("2 s", "3 s", "4 s", "5 s");
        assertThat(new TimeAxis(SECOND + 1, SECOND + 7_000_000, 2 * SECOND, 400).ticks())
                .extracting(Tick::label)
                .containsExactly("1.002 s", "1.004 s", "1.006 s");
    }

    @Test
    void aViewOutsideTheRecordingShowsAllOfIt() {
        TimeAxis shown = TimeAxis.of(Profiles.folded("main 11"), new TimeRange(SECOND, 2 * SECOND), 100);

        assertThat(shown).isEqualTo(new TimeAxis(0, 10_000_001, 10_000_001, 100));
    }
}
