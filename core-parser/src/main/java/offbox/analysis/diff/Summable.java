package offbox.analysis.diff;

/** What is known of a call path on both sides, in a form that adds up over paths. */
interface Summable<T> {
    void add(T other);
}
