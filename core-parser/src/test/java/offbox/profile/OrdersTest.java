package offbox.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import offbox.elf.AddressOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two sorts that loading uses agree with the library's stable one. */
class OrdersTest {
    private final SplittableRandom random = new SplittableRandom(5);

    private static int[] sorted(int count, Comparator<Integer> order) {
        return IntStream.range(0, count)
                .boxed()
                .sorted(order)
                .mapToInt(row -> row)
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 63, 64, 65, 3000})
    void timesInOverlappingRunsKeepTheOrderOfEqualRows(int count) {
        for (int runLength : new int[] {1, 7, 400}) {
            long[] times = new long[count + 3];
            for (int row = 1; row < times.length; row++) {
                times[row] = times[row - 1]
                        + (random.nextInt(runLength) == 0 ? -random.nextInt(2 * runLength + 2) : random.nextInt(3));
            }

            assertThat(TimeOrder.of(times, count))
                    .isEqualTo(sorted(count, Comparator.comparingLong(row -> times[row])));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 63, 64, 65, 3000})
    void addressesHaveNoSign(int count) {
        long[] addresses = random.longs(count + 3)
                .map(bits -> bits & 0xc000_0000_0030_0003L)
                .toArray();

        assertThat(AddressOrder.sortedRows(addresses, count))
                .isEqualTo(sorted(count, (one, other) -> Long.compareUnsigned(addresses[one], addresses[other])));
    }
}
