package offbox.tasks;

/** A result that knows how much memory it takes. */
public interface Sized {
    long bytes();
}
