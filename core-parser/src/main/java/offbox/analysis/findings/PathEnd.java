package offbox.analysis.findings;

import java.util.Arrays;
import offbox.profile.WaitReason;

/**
 * Where a stack of the critical path ends: what the time was spent on in the end.
 *
 * @param thread the last thread that was waited for; empty if the stack stays in its own thread
 * @param place where that thread was in the user's own code; empty if nowhere
 * @param state the name of the wait that it ends in, such as "[sleeping]"; empty if the thread ran
 */
record PathEnd(String thread, String place, String state) {

    /** "archiver was sleeping in throttle_upload" */
    String words() {
        String who = thread.isEmpty() ? "the thread itself" : thread;
        if (state.isEmpty()) {
            return (who + " was running " + place).strip();
        }
        boolean known = Arrays.stream(WaitReason.values())
                .anyMatch(reason -> reason.marker().name().equals(state));
        return known
                ? who + " was " + state.substring(1, state.length() - 1) + (place.isEmpty() ? "" : " in " + place)
                : "the recording does not tell what " + who + " was doing";
    }
}
