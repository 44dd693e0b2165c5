package offbox.demangle;

/** A symbol breaks its grammar or passes a limit, and so stays as it is. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unreadable() {
        super(null, null, false, false);
    }
}
