package offbox.viewer.timeline;

import java.util.LinkedHashMap;
import java.util.Map;
import offbox.analysis.intervals.IntervalText;
import offbox.analysis.intervals.LabelText;
import offbox.analysis.query.Measure;
import offbox.profile.StackTable;
import offbox.text.Units;

/** What the hover card says about a hit. */
record HoverText(String title, Map<String, String> facts) {
    static HoverText of(Hit hit) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Time", hit.picture().request.axis().label(hit.range().fromNanos()));
        TimelineCounts.Intervals intervals = hit.intervals();
        String title = intervals == null ? describeBin(hit, facts) : describeInterval(hit, intervals, facts);
        facts.values().removeIf(String::isEmpty);
        return new HoverText(title, facts);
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
                        LabelText.thread(
                                picture.profile, picture.profile.samples().thread(sample)));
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
        Measure measure = hit.picture().layers.measure;
        if (!hit.picture().hasSamples() || !hit.picture().showsLoad()) {
            return measure.describe(Math.max(1, Math.round(cost)));
        }
        double cpus = cost / hit.picture().bars(hit.track()).binNanos;
        // Chance puts one sample too many into some bins, but no thread runs on two CPUs.
        return cpus > 1 && hit.owner().isSum()
                ? Units.fixed(cpus, 1) + " CPUs"
                : Units.fixed(100 * Math.min(1, cpus), 0) + " % of a CPU";
    }

    private static String describeInterval(Hit hit, TimelineCounts.Intervals intervals, Map<String, String> facts) {
        IntervalText text = intervals.text();
        boolean offCpu = intervals.kind().isOffCpu();
        facts.put("Duration", text.duration(hit.index()));
        facts.put("Thread", offCpu ? "" : hit.owner().title());
        facts.put(offCpu ? "In" : "Made by", text.caller(hit.index()));
        facts.putAll(text.facts(hit.index()));
        return (offCpu ? hit.owner().title() + ", " : "") + text.headline(hit.index());
    }
}
