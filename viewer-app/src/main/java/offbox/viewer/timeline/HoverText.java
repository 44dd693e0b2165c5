package offbox.viewer.timeline;

import java.util.LinkedHashMap;
import java.util.Map;
import offbox.analysis.intervals.Callers;
import offbox.analysis.query.Measure;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.StackTable;
import offbox.profile.WaitTable;
import offbox.text.Units;

/** What the hover card says about a hit. */
record HoverText(String title, Map<String, String> facts) {
    static HoverText of(Hit hit) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Time", hit.picture().request.axis().label(hit.range().fromNanos()));
        String title = switch (hit.kind()) {
            case BIN -> describeBin(hit, facts);
            case CALL -> describeCall(hit, facts);
            case WAIT -> describeWait(hit, facts);
        };
        facts.values().removeIf(String::isEmpty);
        return new HoverText(title, facts);
    }

    /** The name of the function that made a call or waited, or "". */
    static String caller(TimelinePicture picture, int stack) {
        int function = Callers.ofStack(picture.profile, stack);
        return function == Callers.NONE
                ? ""
                : picture.profile.stacks().functions().get(function).name();
    }

    private static String describeBin(Hit hit, Map<String, String> facts) {
        TimelinePicture picture = hit.picture();
        Bars bars = picture.bars(hit.track());
        int bin = hit.index();
        double kernel = bars.cost(bin, SampleLayers.KERNEL) + bars.cost(bin, SampleLayers.LIT_KERNEL);
        double user = bars.cost(bin, SampleLayers.USER) + bars.cost(bin, SampleLayers.LIT_USER);
        facts.put(picture.hasSamples() ? "User" : "Began", amount(hit, user));
        facts.put("Kernel", amount(hit, kernel));
        facts.put("Filtered out", amount(hit, bars.cost(bin, SampleLayers.EXCLUDED)));
        int sample = bars.sample(bin);
        int stack = sample == Bars.NO_SAMPLE
                ? StackTable.NONE
                : picture.profile.samples().stack(sample);
        if (stack != StackTable.NONE) {
            facts.put("Last sample", picture.profile.stacks().function(stack).name());
            if (hit.owner().kind() != Track.Kind.THREAD) {
                facts.put(
                        "Its thread",
                        threadName(picture.profile, picture.profile.samples().thread(sample)));
            }
        }
        if (bars.lost(bin) > 0) {
            facts.put("Lost", Units.count(bars.lost(bin), "record") + ", as perf's buffer was full");
        }
        return hit.owner().title();
    }

    private static String amount(Hit hit, double cost) {
        if (cost == 0) {
            return "";
        }
        Measure measure = hit.picture().tint.measure;
        if (!hit.picture().hasSamples() || !hit.picture().showsLoad()) {
            return measure.describe(Math.max(1, Math.round(cost)));
        }
        double cpus = cost / hit.picture().bars(hit.track()).binNanos;
        // Chance puts one sample too many into some bins, but no thread runs on two CPUs.
        return cpus > 1 && hit.owner().isSum()
                ? Units.fixed(cpus, 1) + " CPUs"
                : Units.fixed(100 * Math.min(1, cpus), 0) + " % of a CPU";
    }

    private static String describeCall(Hit hit, Map<String, String> facts) {
        TimelineCounts census = hit.picture().request.tracks().census;
        facts.put("Duration", census.callText.duration(hit.index()));
        facts.put("Thread", hit.owner().title());
        facts.put("Made by", caller(hit.picture(), census.profile.syscalls().stack(hit.index())));
        return census.callText.call(hit.index());
    }

    private static String describeWait(Hit hit, Map<String, String> facts) {
        Profile profile = hit.picture().profile;
        WaitTable waits = profile.waits();
        int row = hit.index();
        facts.put(
                "Duration",
                (waits.extent(row) == WaitTable.Extent.WHOLE ? "" : "≥ ") + Units.duration(waits.duration(row)));
        facts.put("In", caller(hit.picture(), waits.stack(row)));
        if (waits.waker(row) != WaitTable.NO_WAKER) {
            facts.put("Woken by", threadName(profile, waits.waker(row)));
        }
        if (waits.runQueueTime(row) != WaitTable.NO_DELAY) {
            facts.put("In the run queue", Units.duration(waits.runQueueTime(row)));
        }
        if (waits.migrated(row)) {
            facts.put("Moved", "from CPU " + waits.cpu(row) + " to CPU " + waits.nextCpu(row));
        }
        return hit.owner().title() + ", " + waits.kind(row).label();
    }

    private static String threadName(Profile profile, int index) {
        RecordedThread thread = profile.threads().get(index);
        return thread.name() + " (tid " + thread.tid() + ")";
    }
}
