package offbox.load.input;

import offbox.sources.SymbolOptions;

/**
 * How a recording becomes a profile.
 *
 * @param repair close holes in stacks where there is evidence
 * @param targets find the file or lock behind each system call, even if no wait needs it
 */
public record LoadOptions(SymbolOptions symbols, Detail detail, boolean repair, boolean targets) {
    public static final LoadOptions DEFAULT = of(SymbolOptions.DEFAULT);

    /** The least that the caller needs; each step costs time. A saved profile gives all that it has. */
    public enum Detail {
        NO_STACKS,
        FUNCTIONS,
        INLINED_FUNCTIONS,
        SOURCE_LINES;

        public boolean includes(Detail other) {
            return compareTo(other) >= 0;
        }
    }

    public static LoadOptions of(SymbolOptions symbols) {
        return new LoadOptions(symbols, Detail.SOURCE_LINES, true, true);
    }

    public LoadOptions withDetail(Detail detail) {
        return new LoadOptions(symbols, detail, repair, targets);
    }

    public LoadOptions withRepair(boolean repair) {
        return new LoadOptions(symbols, detail, repair, targets);
    }

    public LoadOptions withTargets(boolean targets) {
        return new LoadOptions(symbols, detail, repair, targets);
    }
}
