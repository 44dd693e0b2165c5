package offbox.viewer.heatmap;

import static offbox.testing.Profiles.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import offbox.analysis.Analyzer;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import offbox.testing.SyscallProfiles;
import org.junit.jupiter.api.Test;

class HeatMapTest {
    private static final long SECOND = 1000 * MILLISECOND;

    @Test
    void aColumnIsASecondUnlessThatGivesTooFewOrTooMany() {
        assertThat(HeatGrid.of(0, 12 * SECOND, SECOND, 50)).isEqualTo(new HeatGrid(0, SECOND, 12, 50));
        assertThat(HeatGrid.of(0, 2 * SECOND, SECOND, 50)).isEqualTo(new HeatGrid(0, SECOND / 10, 20, 50));
        assertThat(HeatGrid.of(0, 3600 * SECOND, SECOND, 50)).isEqualTo(new HeatGrid(0, 10 * SECOND, 360, 50));
        assertThat(HeatGrid.of(0, 1, SECOND, 100).cellNanos()).isEqualTo(1000);
    }

    @Test
    void aSelectionIsOneStretchOfTimeWhicheverWayItWasDragged() {
        HeatGrid grid = HeatGrid.of(2500 * MILLISECOND, 9 * SECOND, SECOND, 50);
        TimeRange range = grid.range(60, 45);

        assertThat(range).isEqualTo(new TimeRange(2900 * MILLISECOND, 3220 * MILLISECOND));
        assertThat(grid.firstCell(range)).isEqualTo(45);
        assertThat(grid.endCell(range)).isEqualTo(61);
        assertThat(grid.endCell(TimeRange.ALL)).isEqualTo(grid.cells());
    }

    @Test
    void cellsSumTheirSamplesAndThoseOfTheSelectedFunction() {
        Analyzer analyzer = new Analyzer(Profiles.folded("main;parse 7", "main;print 5"));
        BitSet print = analyzer.stacksThrough(analyzer.functions().find(FunctionRef.parse("print")));

        HeatMap map = new HeatMap(analyzer.rows(Query.DEFAULT), new HeatGrid(0, 10 * MILLISECOND, 2, 2), print);

        assertThat(IntStream.range(0, 4).mapToLong(map::cost)).containsExactly(5L, 5L, 2L, 0L);
        assertThat(IntStream.range(0, 4).mapToLong(map::selectedCost)).containsExactly(0L, 3L, 2L, 0L);
        assertThat(map.endOfRecording()).isEqualTo(3);
    }

    @Test
    void aSteadyLoadLiesInTheMiddleOfTheScale() {
        Analyzer analyzer = new Analyzer(Profiles.folded("main 20"));

        HeatMap map = new HeatMap(analyzer.rows(Query.DEFAULT), new HeatGrid(0, 10 * MILLISECOND, 2, 2), new BitSet());

        assertThat(map.peak).isEqualTo(5);
        assertThat(map.scale).isEqualTo(10);
    }

    @Test
    void lostRecordsMarkTheirCellOrTheLastIfTheyWereReportedLater() {
        Profile profile = Profiles.folded("main 12");
        List<Loss> losses = List.of(
                new Loss(profile.startNanos() + 6 * MILLISECOND, 0, 0, 7),
                new Loss(profile.endNanos() + SECOND, 0, 0, 9));
        Analyzer analyzer = new Analyzer(profile.toBuilder().losses(losses).build());

        HeatMap map = new HeatMap(analyzer.rows(Query.DEFAULT), new HeatGrid(0, 10 * MILLISECOND, 2, 2), new BitSet());

        assertThat(IntStream.range(0, 4).mapToLong(map::lost)).containsExactly(0L, 7L, 9L, 0L);
    }

    @Test
    void aCallIsSharedAmongTheCellsThatItLastsThrough() {
        Analyzer analyzer =
                new Analyzer(SyscallProfiles.of("main write 1 12000", "main read 1 1000", "main poll 1 9000"));

        HeatMap map = new HeatMap(
                analyzer.rows(Query.DEFAULT), new HeatGrid(10 * MILLISECOND, 10 * MILLISECOND, 2, 2), new BitSet());

        assertThat(IntStream.range(0, 4).mapToLong(map::cost))
                .containsExactly(5 * MILLISECOND, 5 * MILLISECOND, 2 * MILLISECOND, 0L);
    }
}
