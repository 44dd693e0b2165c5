package offbox.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Columns store narrow numbers and repeated values once, and must give back what they were given. */
class PackedColumnsTest {
    private final Random random = new Random(7);

    @Test
    void numbersOfAnyWidthComeBackInAnyOrder() {
        long[] choices = {0, 1, -1, Integer.MAX_VALUE, 1L << 31, 0xffffffffL, Integer.MIN_VALUE - 1L, Long.MIN_VALUE};
        long[] numbers = new long[500];
        LabelColumn.Builder builder = new LabelColumn.Builder(LabelKeys.RESULT);
        for (int step = 0; step < 2000; step++) {
            int row = random.nextInt(1 + step / 4);
            numbers[row] = choices[random.nextInt(step < 100 ? 4 : choices.length)];
            builder.number(row, numbers[row]);
        }

        LabelColumn column = builder.build();

        assertThat(IntStream.range(0, numbers.length).mapToLong(column::number).toArray())
                .isEqualTo(numbers);
    }

    @Test
    void repeatedArgumentsAreStoredOnce() {
        List<List<Long>> calls = new ArrayList<>();
        LabelColumn.Builder builder = new LabelColumn.Builder(LabelKeys.ARGUMENTS);
        for (int row = 0; row < 5000; row++) {
            calls.add(random.longs(random.nextInt(4), -1, 1).boxed().toList());
            builder.words(
                    row, calls.get(row).stream().mapToLong(Long::longValue).toArray());
        }

        LabelColumn column = builder.build();

        assertThat(IntStream.range(0, calls.size())
                        .mapToObj(row -> IntStream.range(0, column.wordCount(row))
                                .mapToObj(index -> column.word(row, index))
                                .toList()))
                .isEqualTo(calls);
        assertThat(column.bytes()).isLessThan(8L * calls.size());
    }

    @Test
    void payloadsComeBackWhetherRepeatedAlikeOrHuge() {
        List<byte[]> payloads = new ArrayList<>();
        SampleTable.Builder builder = new SampleTable.Builder(0);
        for (int row = 0; row < 5000; row++) {
            byte[] payload = new byte[row % 1000 == 999 ? 70_000 : 4 * random.nextInt(30)];
            if (payload.length > 0) {
                payload[random.nextInt(payload.length)] = (byte) random.nextInt(3);
            }
            payloads.add(payload);
            builder.add(row, 0, 0, 0, 1, StackTable.NONE, StackQuality.RECORDED).payload(payload, 0, payload.length);
        }

        SampleTable table = builder.build();

        for (int row = 0; row < payloads.size(); row++) {
            assertThat(table.payload(row).copy(0, table.payloadLength(row))).isEqualTo(payloads.get(row));
        }
    }
}
