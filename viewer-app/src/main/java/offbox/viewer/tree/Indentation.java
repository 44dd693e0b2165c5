package offbox.viewer.tree;

/**
 * How far the rows of the tree stand to the right. Where room is short the steps shrink, and then the outer levels are
 * scrolled away to the left.
 */
record Indentation(int step, int hiddenLevels) {
    static final Indentation FULL = new Indentation(14, 0);

    private static final int LEAST_STEP = 5;

    /** The widest with which this level is indented no further than {@code room}. */
    static Indentation fitting(int deepestLevel, double room) {
        int step = Math.max(LEAST_STEP, Math.min(FULL.step, (int) (room / Math.max(1, deepestLevel))));
        return new Indentation(step, Math.max(0, deepestLevel - Math.max(1, (int) (room / step))));
    }

    int of(int level) {
        return step * Math.max(0, level - hiddenLevels);
    }
}
