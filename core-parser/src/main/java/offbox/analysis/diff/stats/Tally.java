package offbox.analysis.diff.stats;

import offbox.analysis.query.Side;

/** The samples of a function or call path on both sides: their summed periods, and the sums of the squares. */
public final class Tally implements Summable<Tally> {
    public long before;
    public long after;
    private double squaresBefore;
    private double squaresAfter;
    /** The part of both sums of squares that comes from calls and waits, whose durations were measured. */
    private double timedSquares;

    public void add(Side side, long cost, double squares) {
        if (side == Side.BEFORE) {
            before += cost;
            squaresBefore += squares;
        } else {
            after += cost;
            squaresAfter += squares;
        }
    }

    /** Adds calls or waits, of which each counts as one sample that weighs its duration. */
    public void addTimed(Side side, long cost, double squares) {
        add(side, cost, squares);
        timedSquares += squares;
    }

    /** The variance that sampling gives the sum of both sides. */
    double samplingVariance() {
        return Math.max(0, squaresBefore + squaresAfter - timedSquares);
    }

    @Override
    public void add(Tally other) {
        add(Side.BEFORE, other.before, other.squaresBefore);
        add(Side.AFTER, other.after, other.squaresAfter);
        timedSquares += other.timedSquares;
    }

    Tally without(Tally part) {
        Tally rest = new Tally();
        rest.add(Side.BEFORE, before - part.before, squaresBefore - part.squaresBefore);
        rest.add(Side.AFTER, after - part.after, squaresAfter - part.squaresAfter);
        return rest;
    }

    long cost(Side side) {
        return side == Side.BEFORE ? before : after;
    }

    /** The period of the sample to which a random unit of cost belongs; with a fixed period, that period. */
    double period(Side side) {
        return cost(side) == 0 ? 0 : (side == Side.BEFORE ? squaresBefore : squaresAfter) / cost(side);
    }
}
