package offbox.load.perf;

import java.util.BitSet;
import offbox.diagnostics.Diagnostic;
import offbox.load.waiting.ContextSwitches;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/**
 * Older simpleperfs, with --trace-offcpu, record when a thread leaves its CPU but not when it returns. Like simpleperf's
 * own reports, this takes the thread's next sample for that.
 */
final class InferredSwitches {
    static final Diagnostic NOTE = Diagnostic.info(
            Diagnostic.Topic.RECORDING,
            "The recording does not say when threads returned to a CPU, so each wait lasts until its thread's next sample, and may be one sampling interval too long.",
            null);

    private InferredSwitches() {}

    static boolean areNeeded(ScanResult scanned) {
        return scanned.data().features().simpleperf().tracesOffCpu()
                && scanned.scanner().sideRecords().switchTimes().length == 0;
    }

    static void addTo(ContextSwitches switches, Profile profile) {
        SampleTable samples = profile.samples();
        BitSet away = new BitSet();
        long last = 0;
        for (int row = 0; row < samples.size(); row++) {
            int task = profile.threads().get(samples.thread(row)).task();
            boolean leaves = profile.events().get(samples.event(row)).name().startsWith("sched:sched_switch");
            if (away.get(task)) {
                last = Math.max(last, samples.time(row) - 1);
                switches.add(last, samples.thread(row), samples.cpu(row), false, false);
            }
            if (leaves) {
                last = samples.time(row);
                switches.add(last, samples.thread(row), samples.cpu(row), true, false);
            }
            away.set(task, leaves);
        }
    }
}
