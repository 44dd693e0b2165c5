package offbox.viewer.compare;

/** What stands in the middle of a comparison. */
enum CompareView {
    SIDE_BY_SIDE("Side by side"),
    DIFFERENTIAL("Differential"),
    CALL_TREE("Call tree"),
    FUNCTIONS("Functions"),
    SOURCE("Source"),
    LATENCIES("Latencies"),
    SYMBOLS("Symbols");

    final String title;

    CompareView(String title) {
        this.title = title;
    }

    /** The view for a value of --view. Those that only a single recording has open the flame graphs. */
    static CompareView named(String option) {
        return switch (option) {
            case "diff" -> DIFFERENTIAL;
            case "tree" -> CALL_TREE;
            case "functions" -> FUNCTIONS;
            case "source" -> SOURCE;
            case "syscalls" -> LATENCIES;
            case "symbols" -> SYMBOLS;
            default -> SIDE_BY_SIDE;
        };
    }
}
