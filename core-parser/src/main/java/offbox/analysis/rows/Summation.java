package offbox.analysis.rows;

/**
 * A way to add rows up into an array. Where a filter keeps most rows, {@link SelectedRows#sum} takes the remembered sums
 * of all rows, less those of the others. Equal summations must give equal sums.
 */
public interface Summation {
    int length();

    /** Adds the rows if {@code sign} is 1, and takes them away if it is -1. */
    void add(SelectedRows rows, int sign, long[] sums);

    /** Of the summations of one topic, only the latest is remembered. */
    default Object topic() {
        return getClass();
    }
}
