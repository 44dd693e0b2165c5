package offbox.analysis.diff.stats;

/** What is known of a call path on both sides, in a form that adds up over paths. */
public interface Summable<T> {
    void add(T other);
}
