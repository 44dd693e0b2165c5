package offbox.load.waiting;

import java.util.List;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.profile.Profile;

/**
 * What finding calls and finding waits both work from.
 *
 * @param formats one for each event; without fields where the event has none
 * @param start the time of the first sample or switch
 * @param end the time of the last one
 */
record WaitInputs(
        Profile profile,
        List<TracepointFormat> formats,
        Tasks tasks,
        LossWindows losses,
        LeafStacks stacks,
        long start,
        long end) {}
