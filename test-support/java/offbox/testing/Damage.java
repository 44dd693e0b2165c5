package offbox.testing;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Damaged copies of a file, the same ones in every run. */
public final class Damage {
    private static final long[] EDGES = {0, 1, -1, 0xffff, Integer.MAX_VALUE, 1L << 31, Long.MAX_VALUE, Long.MIN_VALUE};

    private Damage() {}

    /** Each is cut, or has a few bytes changed, or a few little-endian fields set to a value at the edge of their range. */
    public static Stream<byte[]> copies(byte[] original, int count) {
        return IntStream.range(0, count).mapToObj(seed -> copy(original, new Random(seed * 0x9e3779b97f4a7c15L)));
    }

    private static byte[] copy(byte[] original, Random random) {
        if (random.nextInt(8) == 0) {
            return Arrays.copyOf(original, random.nextInt(original.length));
        }
        byte[] copy = original.clone();
        for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
            int width = 1 << random.nextInt(4);
            int at = random.nextInt(copy.length) & -width;
            long value = width == 1 ? random.nextInt() : EDGES[random.nextInt(EDGES.length)];
            for (int i = 0; i < width && at + i < copy.length; i++) {
                copy[at + i] = (byte) (value >>> (8 * i));
            }
        }
        return copy;
    }
}
