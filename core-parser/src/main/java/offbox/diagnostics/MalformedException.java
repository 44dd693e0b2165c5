package offbox.diagnostics;

/**
 * Bytes that break their format. Whoever can do without the damaged part catches this and reports a {@link Diagnostic}.
 */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String problem) {
        super(problem);
    }

    public MalformedException(String problem, Throwable cause) {
        super(problem, cause);
    }
}
