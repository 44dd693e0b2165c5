package offbox.analysis.rows;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowBatchTest {
    private static final int SAMPLES = 10 * RowBatch.MOST_ROWS + 7;

    /** CPU 0 has a stretch of rows to itself, and CPU 2 is rare. */
    private static SelectedRows onCpus(Set<Integer> cpus) {
        Random random = new Random(1);
        Profile named = Profiles.folded("main 1");
        SampleTable.Builder samples = new SampleTable.Builder(SAMPLES);
        for (int row = 0; row < SAMPLES; row++) {
            int cpu = row > 3000 && row < 6000 ? 0 : random.nextInt(500) == 0 ? 2 : random.nextInt(2);
            samples.add(row / 3, 0, cpu, 0, 1 + row, StackTable.NONE, StackQuality.COMPLETE);
        }
        Profile profile = new Profile.Builder(RecordingInfo.UNKNOWN, named.stacks(), samples.build())
                .threads(named.threads())
                .events(List.of(new Event("cycles", Event.Kind.COUNTER, 0, 1, null)))
                .build();
        return new Analyzer(profile).rows(Query.DEFAULT.withFilter(Filter.NONE.withCpus(cpus)));
    }

    private static long[] weightsOf(RowBatch batch) {
        LongArrayList weights = new LongArrayList();
        while (batch.next()) {
            weights.addElements(weights.size(), batch.weights(), 0, batch.size());
        }
        return weights.toLongArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void batchesHaveEachRowOnce(int cpu) {
        SelectedRows rows = onCpus(Set.of(cpu));

        assertThat(weightsOf(new RowBatch(rows)))
                .isNotEmpty()
                .isEqualTo(
                        IntStream.range(0, rows.size()).mapToLong(rows::weight).toArray());
    }

    @Test
    void aRangeOfTimeHasJustItsSamples() {
        SelectedRows rows = onCpus(Set.of(1, 2));
        RowBatch batch = new RowBatch(rows);
        Random random = new Random(2);
        for (int round = 0; round < 200; round++) {
            long from = random.nextInt(-5, SAMPLES / 3);
            long to = from + random.nextInt(round % 2 == 0 ? 30 : 1500);

            batch.startOnSamples(from, to);

            assertThat(weightsOf(batch))
                    .isEqualTo(IntStream.range(0, rows.size())
                            .filter(row -> rows.time(row) >= from && rows.time(row) < to)
                            .mapToLong(rows::weight)
                            .toArray());
        }
    }
}
