package offbox.diagnostics;

import java.util.concurrent.CancellationException;

/** Hears how far a long job has come, and can call it off. It is called from any thread. */
public interface Progress {
    Progress NONE = (stage, fraction) -> {};

    /** The fraction of a stage whose length is not known. */
    double UNKNOWN = -1;

    /**
     * Reports work done.
     *
     * @param stage what is going on, in the user's words
     * @param fraction how much of that stage is done, from 0 to 1, or {@link #UNKNOWN}
     */
    void report(String stage, double fraction);

    default boolean isCancelled() {
        return false;
    }

    default void throwIfCancelled() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }
}
