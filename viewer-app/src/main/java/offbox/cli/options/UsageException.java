package offbox.cli.options;

/** The command line is wrong. The message says how, in one sentence. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
