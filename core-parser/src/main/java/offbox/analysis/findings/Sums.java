package offbox.analysis.findings;

import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Amounts by key, for picking the largest. Equal amounts keep the order in which their keys came. */
final class Sums<K> {
    private final Object2LongLinkedOpenHashMap<K> amounts = new Object2LongLinkedOpenHashMap<>();

    void add(K key, long amount) {
        amounts.addTo(key, amount);
    }

    long of(K key) {
        return amounts.getLong(key);
    }

    /** The keys with at least this much, the largest first. */
    List<K> atLeast(double least) {
        return amounts.keySet().stream()
                .filter(key -> of(key) > 0 && of(key) >= least)
                .sorted(Comparator.<K>comparingLong(this::of).reversed())
                .toList();
    }

    /** The key that has at least half of {@code whole}, if there is one. */
    Optional<K> mostOf(long whole) {
        return atLeast(whole / 2.0).stream().findFirst();
    }
}
