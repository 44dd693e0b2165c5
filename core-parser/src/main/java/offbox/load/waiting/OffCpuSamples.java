package offbox.load.waiting;

import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.WaitReason;

/** The waits that the BPF program of perf record --off-cpu measured. It does not record why a thread waited. */
final class OffCpuSamples {
    private OffCpuSamples() {}

    static IntervalTable waits(WaitInputs inputs) {
        Profile profile = inputs.profile();
        SampleTable samples = profile.samples();
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
        for (int row = 0; row < samples.size(); row++) {
            long duration = samples.period(row);
            if (profile.events().get(samples.event(row)).kind() == Event.Kind.OFF_CPU && duration > 0) {
                // The loader marks a single wait with a payload. Its sample is taken when the thread runs again.
                boolean single = samples.payloadLength(row) > 0 && duration <= samples.time(row);
                int wait = waits.add(
                        single ? samples.time(row) - duration : inputs.end(),
                        samples.thread(row),
                        SampleTable.NO_CPU,
                        WaitReason.UNKNOWN.label(),
                        inputs.stacks().ofWait(samples.stack(row), WaitReason.UNKNOWN));
                waits.end(wait, single ? Extent.WHOLE : Extent.TOTAL, duration);
            }
        }
        return waits.build();
    }
}
