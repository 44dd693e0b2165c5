package offbox.annotate;

import java.util.Comparator;
import java.util.List;

/**
 * What a function, line or instruction costs.
 *
 * @param total counts each sample once, however deep the recursion
 * @param callees what the rest of the total went to, the costliest first
 */
public record Charge(long self, long total, List<Callee> callees) {
    public static final Charge NONE = new Charge(0, 0, List.of());

    /** From the least to the most that is worth a look: by total, then by self. */
    public static final Comparator<Charge> BY_HEAT =
            Comparator.comparingLong(Charge::total).thenComparingLong(Charge::self);

    /** A function that samples show to be called or inlined here. */
    public record Callee(int function, boolean inlined, long total) {}
}
