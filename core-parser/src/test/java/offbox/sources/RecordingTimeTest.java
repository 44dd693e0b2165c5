package offbox.sources;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecordingTimeTest {
    private static final long SECOND = 1_000_000_000;
    private static final long NOW = 2_000_000_000_000L;

    /** The machine has been up for 100,000 s, and the recording ran from 90,000 s to 90,010 s. */
    private static RecordingTime writtenAt(long millis, boolean original) {
        return new RecordingTime(millis, original, 90_010 * SECOND, NOW, 100_000 * SECOND);
    }

    @Test
    void aCopyIsAsOldAsItsClockSays() {
        assertThat(writtenAt(NOW, false).latestMillis(90_000 * SECOND)).isEqualTo(NOW - 10_000_000 + 50);
    }

    @Test
    void anOriginalMayHaveDriftedButNotPastItsFileTime() {
        assertThat(writtenAt(NOW, true).latestMillis(90_000 * SECOND)).isEqualTo(NOW - 10_000_000 + 50 + 10_000);
        assertThat(writtenAt(NOW - 9_990_000, true).latestMillis(90_000 * SECOND))
                .isEqualTo(NOW - 9_999_000);
    }

    @Test
    void theClockOfALongerBootSaysNothing() {
        RecordingTime time = new RecordingTime(NOW - 5000, false, 90_010 * SECOND, NOW, 60 * SECOND);
        assertThat(time.latestMillis(90_000 * SECOND)).isEqualTo(NOW - 5000 - 9000);
    }
}
