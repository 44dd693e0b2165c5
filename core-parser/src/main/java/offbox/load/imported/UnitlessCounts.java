package offbox.load.imported;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.profile.Event;
import offbox.text.Units;

/** Makes whole numbers of values that come without a unit, and tells counts of samples from sums of their weights. */
public final class UnitlessCounts {
    private static final int MOST_DECIMALS = 9;

    /** A profile has many stacks that were sampled once. If even the light ones reach this, the values are weights. */
    private static final long LEAST_WEIGHT = 10_000;

    /** Fewer stacks than this may all be heavy by design, and need a hundred times as much. */
    private static final int ENOUGH_STACKS = 10;

    private final int shift;
    private final long sampleWeight;

    /** @param values positive */
    public UnitlessCounts(List<BigDecimal> values) {
        long[] whole = new long[values.size()];
        int decimals = 0;
        long divisor = 0;
        for (int index = 0; index < whole.length; index++) {
            BigDecimal value = values.get(index);
            whole[index] = value.setScale(0, RoundingMode.HALF_UP).longValueExact();
            decimals = value.scale() > decimals
                    ? Math.max(decimals, value.stripTrailingZeros().scale())
                    : decimals;
            divisor = divisor == 1
                    ? 1
                    : BigInteger.valueOf(divisor)
                            .gcd(BigInteger.valueOf(whole[index]))
                            .longValue();
        }
        Arrays.sort(whole);
        long light = whole.length == 0 ? 0 : whole[whole.length / 4];
        boolean weights = light >= (whole.length < ENOUGH_STACKS ? 100 * LEAST_WEIGHT : LEAST_WEIGHT);
        sampleWeight = !weights ? 0 : divisor >= LEAST_WEIGHT ? divisor : light;
        shift = weights ? 0 : Math.min(MOST_DECIMALS, (decimals + 2) / 3 * 3);
    }

    public long whole(BigDecimal value) {
        return value.movePointRight(shift).setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    public Event event() {
        return sampleWeight > 0
                ? new Event("folded", Event.Kind.SUMMED_WEIGHT, 0, sampleWeight, null)
                : new Event("folded", Event.Kind.FOLDED, 0, whole(BigDecimal.ONE), null);
    }

    public void addNotesTo(List<Diagnostic> notes) {
        if (shift > 0) {
            notes.add(Diagnostic.warning(
                    Diagnostic.Topic.RECORDING,
                    "The counts have decimals, so each was multiplied by 1" + ",000".repeat(shift / 3)
                            + ". Shares are unchanged.",
                    null));
        }
        if (sampleWeight > 0) {
            notes.add(Diagnostic.info(
                    Diagnostic.Topic.RECORDING,
                    "The counts are so large that they are taken for weights, such as cycles or nanoseconds, and one sample for about "
                            + Units.count(sampleWeight) + " of them.",
                    null));
        }
    }

    /** For the {@link ArithmeticException} that sums too large for a long give. */
    public static InputException overflow(String file, ArithmeticException cause) {
        return new InputException(file + " has counts that add up to more than 2^63; use a larger unit.", cause);
    }
}
