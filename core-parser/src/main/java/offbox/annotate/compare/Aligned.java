package offbox.annotate.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import offbox.analysis.query.Side;
import org.jspecify.annotations.Nullable;

/** What stands on one row: something of each side, or of only one. */
public record Aligned<T>(@Nullable T before, @Nullable T after) {
    public @Nullable T of(Side side) {
        return side == Side.BEFORE ? before : after;
    }

    /** That of the side after, if it has one. */
    public T either() {
        return Objects.requireNonNull(after != null ? after : before);
    }

    public <R> Aligned<R> map(Function<T, R> mapping) {
        return new Aligned<>(
                before == null ? null : mapping.apply(before), after == null ? null : mapping.apply(after));
    }

    /** Pairs those of equal keys, and the rest if that is one on each side. */
    static <T> List<Aligned<T>> byKey(List<T> before, List<T> after, Function<T, String> key) {
        List<T> left = new ArrayList<>(before);
        List<Aligned<T>> pairs = new ArrayList<>();
        for (T one : after) {
            int at = left.stream().map(key).toList().indexOf(key.apply(one));
            pairs.add(new Aligned<>(at < 0 ? null : left.remove(at), one));
        }
        List<Aligned<T>> lone =
                pairs.stream().filter(pair -> pair.before == null).toList();
        if (lone.size() == 1 && left.size() == 1) {
            pairs.set(pairs.indexOf(lone.get(0)), new Aligned<>(left.remove(0), lone.get(0).after));
        }
        left.forEach(one -> pairs.add(new Aligned<>(one, null)));
        return pairs;
    }
}
