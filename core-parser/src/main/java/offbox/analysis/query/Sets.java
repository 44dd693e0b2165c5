package offbox.analysis.query;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/** Immutable sets in ascending order, so that flags and labels made from them come out the same on each run. */
final class Sets {
    private Sets() {}

    static <T extends Comparable<T>> Set<T> sorted(Set<T> items) {
        return items.isEmpty() ? Set.of() : Collections.unmodifiableSet(new TreeSet<>(items));
    }

    static <T extends Comparable<T>> Set<T> plus(Set<T> items, T item) {
        Set<T> more = new TreeSet<>(items);
        more.add(item);
        return more;
    }
}
