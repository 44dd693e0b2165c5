package offbox.elf.golang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import offbox.bytes.Bytes;
import org.junit.jupiter.api.Test;

class GoValuesTest {
    private static int[] spelled(int instructionSize, int functionSize, byte... pairs) {
        GoValues values = GoValues.read(Bytes.of(pairs).cursor(0), instructionSize, functionSize);
        return IntStream.range(0, functionSize).map(values::at).toArray();
    }

    @Test
    void eachValueHoldsForItsInstructionsAndNoneForThePadding() {
        // From -1: up by 1 for two instructions, up by 8 for three, down by 8 for one.
        assertThat(spelled(1, 8, new byte[] {2, 2, 16, 3, 15, 1, 0})).containsExactly(0, 0, 8, 8, 8, 0, -1, -1);
    }

    @Test
    void lengthsCountInstructionsAndAnEmptyStretchStillChangesTheValue() {
        assertThat(spelled(2, 6, new byte[] {0, 1, 6, 0, 2, 2})).containsExactly(-1, -1, 3, 3, 3, 3);
    }
}
