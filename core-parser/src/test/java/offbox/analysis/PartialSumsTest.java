package offbox.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;
import offbox.profile.StackQuality;
import offbox.testing.Shop;
import org.junit.jupiter.api.Test;

/** Once the unfiltered sums are known, a wide filter's are found by subtraction. They must be the same. */
class PartialSumsTest {
    @Test
    void subtractingGivesWhatSummingGives() {
        Profile profile = Shop.load("x64-cpu/perf");
        long length = profile.endNanos() - profile.startNanos();
        Analyzer warm = new Analyzer(profile);
        assertThat(warm.analyze(Query.DEFAULT).total()).isPositive();
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            int tid = profile.threads()
                    .get(random.nextInt(profile.threads().size()))
                    .tid();
            Query query = Query.DEFAULT
                    .withTime(new TimeRange(random.nextLong(length / 4), length + 1 - random.nextLong(length / 4)))
                    .withThreads(round % 2 == 0 ? ThreadFilter.ALL : ThreadFilter.ALL.excludingThread(tid));

            assertThat(sumsOf(warm.analyze(query))).isEqualTo(sumsOf(new Analyzer(profile).analyze(query)));
        }
    }

    private static List<Object> sumsOf(Analysis analysis) {
        return List.of(
                analysis.table(Dimension.SYMBOL),
                analysis.table(Dimension.TID),
                Arrays.stream(StackQuality.values())
                        .map(analysis.rows().byThread()::samplesWith)
                        .toList());
    }
}
