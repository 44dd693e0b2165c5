package offbox.symbols;

/**
 * How much a binary matters to a profile. Shares run from 0 to 1.
 *
 * @param shareOfStacks of the stacks that pass through it
 * @param shareOfStacksStoppedHere of the stacks whose unwinding ended in it, short of their root
 */
public record Impact(ResolvedBinary binary, double shareOfStacks, double shareOfStacksStoppedHere) {}
