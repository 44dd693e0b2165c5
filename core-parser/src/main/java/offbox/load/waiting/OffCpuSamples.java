package offbox.load.waiting;

import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.WaitTable;
import offbox.profile.WaitTable.Extent;
import offbox.profile.WaitTable.Kind;

/** The waits that the BPF program of perf record --off-cpu measured. It does not record why a thread waited. */
final class OffCpuSamples {
    private OffCpuSamples() {}

    static WaitTable waits(WaitInputs evidence) {
        Profile profile = evidence.profile();
        SampleTable samples = profile.samples();
        WaitList waits = new WaitList();
        for (int row = 0; row < samples.size(); row++) {
            long duration = samples.period(row);
            if (profile.events().get(samples.event(row)).kind() == Event.Kind.OFF_CPU && duration > 0) {
                // The loader marks a single wait with a payload. Its sample is taken when the thread runs again.
                boolean single = samples.payloadLength(row) > 0 && duration <= samples.time(row);
                waits.add(
                        single ? samples.time(row) - duration : evidence.end(),
                        duration,
                        samples.thread(row),
                        SampleTable.NO_CPU,
                        Kind.UNKNOWN,
                        single ? Extent.WHOLE : Extent.TOTAL,
                        evidence.stacks().ofWait(samples.stack(row), Kind.UNKNOWN));
            }
        }
        return waits.build();
    }
}
