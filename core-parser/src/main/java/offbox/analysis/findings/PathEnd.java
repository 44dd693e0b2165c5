package offbox.analysis.findings;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import java.util.Arrays;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;

/**
 * Where a stack of the critical path ends: what the time was spent on in the end.
 *
 * @param thread the last thread that was waited for; empty if the stack stays in its own thread
 * @param place where that thread was in the user's own code; empty if nowhere
 * @param state the name of the wait that it ends in, such as "[sleeping]"; empty if the thread ran
 */
record PathEnd(String thread, String place, String state) {
    private static final String HOP = "[waiting for ";

    static PathEnd of(Inquiry inquiry, int stack) {
        StackTable stacks = inquiry.stacks;
        String thread = "";
        for (int at = stack; at != StackTable.NONE && thread.isEmpty(); at = stacks.parent(at)) {
            String name = stacks.function(at).name();
            thread = stacks.function(at).namesInterval() && name.startsWith(HOP)
                    ? name.substring(HOP.length(), name.length() - 1)
                    : "";
        }
        boolean waits = stack != StackTable.NONE && stacks.function(stack).namesInterval();
        return new PathEnd(
                thread,
                inquiry.place(stack).name(),
                waits ? stacks.function(stack).name() : "");
    }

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

    /** The costs of the ends of some rows of the critical path. */
    static Sums<PathEnd> sums(Inquiry inquiry, Int2LongMap timeByStack) {
        Sums<PathEnd> ends = new Sums<>();
        timeByStack.int2LongEntrySet().forEach(entry -> ends.add(of(inquiry, entry.getIntKey()), entry.getLongValue()));
        return ends;
    }
}
