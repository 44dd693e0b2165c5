package offbox.analysis.diff.runs;

import offbox.analysis.query.Measure;
import offbox.profile.Profile;

/** The rows that a query selects on one side of a comparison, run by run. */
public interface SideRows {
    interface Sink {
        /**
         * Samples of one stack.
         *
         * @param squares the sum of the squares of the samples' periods
         * @param count how many samples these are
         */
        void addSamples(int stack, long cost, double squares, long count);

        /** Calls or waits, with the sum of the squares of their durations. */
        void addTimed(int stack, long cost, double squares, long count);

        /** The duration of one of the calls or waits. */
        void addDuration(int stack, long nanos);
    }

    /** What the ids of stacks refer to. For many runs it has no rows, and the first run's description. */
    Profile profile();

    Measure measure();

    int runs();

    /** How the costs of a run are to be read. */
    Counting counting(int run);

    void pour(int run, Sink sink);
}
