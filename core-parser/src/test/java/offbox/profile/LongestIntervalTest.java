package offbox.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongestIntervalTest {
    @ParameterizedTest
    @ValueSource(longs = {50, 150})
    void itIsKnownInWhateverOrderTheRowsCame(long secondStart) {
        IntervalTable.Builder builder = new IntervalTable.Builder(IntervalKind.SYSCALL, 2);
        builder.end(builder.add(100, 0, 0, "read", StackTable.NONE), Extent.WHOLE, 700);
        builder.end(builder.add(secondStart, 1, 0, "write", StackTable.NONE), Extent.WHOLE, 30);
        IntervalTable table = builder.build();

        assertThat(table.longest()).isEqualTo(700);
        assertThat(table.with(new LabelColumn.Builder(LabelKeys.ERRNO)
                                .text(0, "EAGAIN")
                                .build())
                        .longest())
                .isEqualTo(700);
    }
}
