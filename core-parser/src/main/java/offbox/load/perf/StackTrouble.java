package offbox.load.perf;

/** What can be wrong with a stack. {@link StackCensus} counts these, and {@link StackDiagnostics} words them. */
enum StackTrouble {
    /** It outran the copy; the next two are parts of this. */
    CUT,
    CUT_AND_JOINED,
    CUT_AND_JOINED_WITH_GAP,
    AT_CHAIN_LIMIT,
    NO_COPY,
    ON_SIGNAL_STACK,
    UNDER_RETURN_PROBE,
    UNMAPPED,
    STOPPED_WITHOUT_TABLE,
    GAP_WITHOUT_TABLE,
    GAP_WITHOUT_BINARY,
    /** The tables show that the kernel's walk passed through code without a frame pointer. */
    NO_FRAME_POINTER,
    /** The chain ends where few others do. */
    ENDS_ODDLY,
    ON_GO_SYSTEM_STACK,
    IN_CGO,
    GAP_IN_GO_CHAIN,
    JAVA_WITHOUT_FRAME_POINTER,
    JAVA_WITHOUT_MAP,
    /** Its innermost JavaScript function is one that V8's interpreter stands in for. */
    IN_V8_INTERPRETER,
    /** It passes through JIT code that the map leaves out. */
    UNLISTED
}
