package offbox.viewer.intervals;

import static offbox.testing.Profiles.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;

import offbox.analysis.Analyzer;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.profile.IntervalKind;
import offbox.testing.Screenplay;
import offbox.viewer.state.Selection;
import org.junit.jupiter.api.Test;

class SlowAndTypicalTest {
    @Test
    void slowIsFourTimesTheMedianOrElseTheSlowestTenth() {
        assertThat(parted(Query.DEFAULT, 2, 2, 2, 7, 30).limit()).isEqualTo(8 * MILLISECOND);
        assertThat(parted(Query.DEFAULT, 10, 10, 11, 12, 13).limit()).isEqualTo(13 * MILLISECOND);
    }

    @Test
    void theUsersLeastDurationIsTheLimitAndEachSpanIsOnOneSide() {
        SlowAndTypical spans = parted(
                Query.DEFAULT.withDuration(IntervalKind.SPAN, DurationRange.atLeast(7 * MILLISECOND)), 2, 2, 7, 30);

        assertThat(spans.slow().filter().duration(IntervalKind.SPAN).minNanos()).isEqualTo(7 * MILLISECOND);
        assertThat(spans.typical().filter().duration(IntervalKind.SPAN).maxNanos())
                .isEqualTo(7 * MILLISECOND - 1);
    }

    @Test
    void spansThatAllTakeAsLongDoNotPart() {
        assertThat(parted(Query.DEFAULT, 3, 3, 3)).isNull();
    }

    private static SlowAndTypical parted(Query query, int... millis) {
        Screenplay play = new Screenplay();
        for (int each : millis) {
            play.span("handle", () -> play.runs("main;handle", each));
        }
        return SlowAndTypical.of(new Analyzer(play.build()), query, Selection.NOTHING, MyCode.UNCORRECTED);
    }
}
