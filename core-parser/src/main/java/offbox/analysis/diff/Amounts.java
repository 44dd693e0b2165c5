package offbox.analysis.diff;

import offbox.analysis.query.Measure;
import offbox.analysis.query.Side;
import offbox.text.Units;

/**
 * Turns the costs of a comparison into those that people read.
 *
 * @param unit what the counts of folded stacks were multiplied by for their decimals
 */
public record Amounts(Measure measure, long unit, Extents extents) {
    /** Per second or per span, if the sides are compared so. */
    public double shown(Side side, double cost) {
        return cost / unit / extents.of(side);
    }

    /** "1.25 s", "310", "2.40", "48.0 ms/s". */
    public String format(Side side, double cost) {
        return number(shown(side, cost)) + (extents.areSeconds() ? "/s" : "");
    }

    /** With its unit: "310 samples", "4.10 ms per span". */
    public String describe(Side side, double cost) {
        String amount = number(shown(side, cost)) + (measure.isTime() ? "" : " " + measure.unit());
        return extents.differ() ? amount + " per " + extents.noun() : amount;
    }

    /** "+1.25 s", "-310". */
    public String delta(double delta) {
        String amount = format(Side.BEFORE, delta);
        return delta > 0 && !amount.equals(format(Side.BEFORE, 0)) ? "+" + amount : amount;
    }

    private String number(double value) {
        double size = Math.abs(value);
        if (measure.isTime() || size >= 999.5 || value == Math.rint(value)) {
            return measure.format(Math.round(value));
        }
        return Units.fixed(value, size >= 9.995 ? 1 : size >= 0.1 || unit == 1 ? 2 : (int) Math.log10((double) unit));
    }
}
