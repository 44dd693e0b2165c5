package offbox.load.perf;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Wording;
import offbox.profile.CoreTypes;
import offbox.profile.Event;
import offbox.profile.EventName;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** Finds a sample that weighs more than all the others of its event, as one can after the kernel raised the period. */
final class DominantSamples {
    /** Among fewer, one is bound to stand out. */
    private static final int LEAST_SAMPLES = 5;

    private DominantSamples() {}

    static List<Diagnostic> in(Profile profile) {
        SampleTable samples = profile.samples();
        int[] counts = new int[profile.events().size()];
        double[] sums = new double[counts.length];
        long[] largest = new long[counts.length];
        boolean allTraced = true;
        for (Event event : profile.events()) {
            allTraced &= event.isTraced();
        }
        if (allTraced || (samples.hasUsualPeriods() && profile.events().size() == 1)) {
            return List.of();
        }
        add(samples, counts, sums, largest);
        return warnings(profile, counts, sums, largest);
    }

    private static void add(SampleTable samples, int[] counts, double[] sums, long[] largest) {
        for (int row = 0; row < samples.size(); row++) {
            int event = samples.event(row);
            counts[event]++;
            sums[event] += (double) samples.period(row);
            largest[event] = Math.max(largest[event], samples.period(row));
        }
    }

    private static List<Diagnostic> warnings(Profile profile, int[] counts, double[] sums, long[] largest) {
        List<Diagnostic> found = new ArrayList<>();
        for (List<Integer> family : CoreTypes.families(profile.events())) {
            int count = 0;
            double sum = 0;
            long most = 0;
            for (int event : family) {
                count += counts[event];
                sum += sums[event];
                most = Math.max(most, largest[event]);
            }
            Event event = profile.events().get(family.get(0));
            if (!event.isTraced() && count >= LEAST_SAMPLES && most > sum / 2) {
                found.add(warning(event, count, most / sum).about(family));
            }
        }
        return found;
    }

    private static Diagnostic warning(Event event, int count, double share) {
        return Diagnostic.warning(
                        Diagnostic.Topic.PERIODS,
                        "One of " + Wording.count(count, "sample") + " carries " + Wording.percent(share) + " of all "
                                + EventName.of(event.name()).base() + ", so its stack hides the others.",
                        "Weigh all samples alike with --cost samples, or record with a fixed period (-c N).")
                .touching(share);
    }
}
