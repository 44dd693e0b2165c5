package offbox.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashCacheTest {
    @Test
    void keepsAllButAFewKeysAsItGrows() {
        long[] keys = new Random(1).longs(20_000).toArray();
        HashCache cache = new HashCache(1 << 4, 1 << 17);
        for (long key : keys) {
            cache.put(key, valueOf(key));
        }

        assertThat(Arrays.stream(keys)
                        .filter(key -> cache.get(key) == valueOf(key))
                        .count())
                .isGreaterThan(19_900);
        assertThat(cache.get(0)).isEqualTo(HashCache.NONE);
    }

    @Test
    void threadsThatFightOverAFewPlacesNeverGetTheValueOfAnotherKey() {
        long[] keys = new Random(2).longs(64).toArray();
        HashCache cache = new HashCache(4, 4);

        long[] found = IntStream.range(0, 4)
                .parallel()
                .mapToLong(seed -> fight(cache, keys, new Random(seed)))
                .toArray();

        assertThat(Arrays.stream(found).min().orElseThrow()).isPositive();
    }

    /** Returns how many keys it found. */
    private static long fight(HashCache cache, long[] keys, Random random) {
        long found = 0;
        for (int round = 0; round < 300_000; round++) {
            long key = keys[random.nextInt(keys.length)];
            long value = cache.get(key);
            if (value == HashCache.NONE) {
                cache.put(key, valueOf(key));
            } else if (value == valueOf(key)) {
                found++;
            } else {
                throw new AssertionError(key + " gave " + value);
            }
        }
        return found;
    }

    private static long valueOf(long key) {
        return Long.reverse(key) | 1;
    }
}
