package offbox.load.input;

import offbox.diagnostics.Progress;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;

/** A {@link Progress} that also wants what is known before the load has ended. Giving one costs a little time. */
public interface LoadListener extends Progress {
    void header(RecordingInfo info);

    /** A profile of the part that has been read. Its ids mean nothing in the profiles that follow. */
    void partial(Profile profile);

    /**
     * Whether it wants its first partial profile as soon as there is any, and not only once the load proves long. That
     * one has the names of symbol tables alone.
     */
    default boolean isImpatient() {
        return false;
    }
}
