package offbox.viewer.timeline;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.intervals.IntervalText;
import offbox.analysis.intervals.LabelText;
import offbox.analysis.query.Measure;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.text.Units;
import offbox.viewer.state.CauseChain;
import offbox.viewer.state.Selection;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.HoverCard;

/** What the hover card says about a sample, a span, a call or a wait. A fact without a value is left out. */
public record HoverText(String title, Map<String, String> facts) {
    public HoverText {
        facts = new LinkedHashMap<>(facts);
        facts.values().removeIf(String::isEmpty);
    }

    static HoverText of(Hit hit) {
        TimelineCounts.Intervals intervals = hit.intervals();
        TimelinePicture.Request request = hit.picture().request;
        return intervals == null
                ? ofBin(hit)
                : ofInterval(
                        request.tracks().counts.analyzer,
                        new Selection.Interval(intervals.kind(), hit.index()),
                        request.axis());
    }

    public static HoverText ofInterval(Analyzer analyzer, Selection.Interval interval, TimeAxis axis) {
        Profile profile = analyzer.profile();
        int row = interval.row();
        IntervalTable table = profile.intervals(interval.kind());
        IntervalText text = IntervalText.of(profile, interval.kind());
        String thread = LabelText.thread(profile, table.thread(row));
        boolean offCpu = interval.kind().isOffCpu();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Time", axis.label(table.start(row) - profile.startNanos()));
        facts.put("Duration", text.duration(row));
        facts.put("Thread", offCpu ? "" : thread);
        facts.put(
                offCpu ? "In" : "Made by",
                interval.kind() == IntervalKind.SPAN
                        ? ""
                        : CodePlace.of(profile, table.stack(row)).name());
        facts.putAll(text.facts(row));
        return new HoverText((offCpu ? thread + ", " : "") + text.headline(row), facts);
    }

    /** With what each thread of a chain did, after the one that waited. */
    HoverText withCauses(CauseChain chain) {
        Map<String, String> all = new LinkedHashMap<>(facts);
        all.put(
                "Because",
                IntStream.range(1, chain.size()).mapToObj(chain::sentence).collect(Collectors.joining(",\nwhile ")));
        return new HoverText(title, all);
    }

    void showIn(HoverCard card) {
        Facts table = new Facts();
        facts.forEach(table::add);
        card.setContent(title, table);
    }

    private static HoverText ofBin(Hit hit) {
        TimelinePicture picture = hit.picture();
        Profile profile = picture.profile;
        Bars bars = picture.bars(hit.track());
        int bin = hit.index();
        double kernel = bars.cost(bin, SampleLayers.KERNEL) + bars.cost(bin, SampleLayers.LIT_KERNEL);
        double user = bars.cost(bin, SampleLayers.USER) + bars.cost(bin, SampleLayers.LIT_USER);
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Time", picture.request.axis().label(hit.range().fromNanos()));
        facts.put(picture.hasSamples() ? "User" : "Began", amount(hit, user));
        facts.put("Kernel", amount(hit, kernel));
        facts.put("Filtered out", amount(hit, bars.cost(bin, SampleLayers.EXCLUDED)));
        int sample = hit.sample();
        int stack = sample == SampleBinner.NO_SAMPLE
                ? StackTable.NONE
                : profile.samples().stack(sample);
        if (stack != StackTable.NONE) {
            String own = CodePlace.of(profile, stack).name();
            String leaf = profile.stacks().function(stack).name();
            facts.put("Last sample", own.isEmpty() ? leaf : own);
            facts.put("Innermost frame", own.isEmpty() || own.endsWith(leaf) ? "" : leaf);
            if (hit.owner().kind() != Track.Kind.THREAD) {
                facts.put(
                        "Its thread",
                        LabelText.thread(profile, profile.samples().thread(sample)));
            }
        }
        if (bars.lost(bin) > 0) {
            facts.put("Lost", Units.count(bars.lost(bin), "record") + ", as perf's buffer was full");
        }
        return new HoverText(hit.owner().title(), facts);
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
}
