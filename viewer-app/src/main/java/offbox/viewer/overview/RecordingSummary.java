package offbox.viewer.overview;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.profile.Event;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.text.Units;
import offbox.viewer.state.StackShares;
import org.jspecify.annotations.Nullable;

/** What was recorded, where and how well, whatever the filters. It is counted off the UI thread. */
final class RecordingSummary {
    /** Something that was recorded, and the cost that shows it. */
    record Content(Measure measure, String name, String amount) {}

    final Analyzer analyzer;
    /** Names and values of the headline figures. */
    final Map<String, String> figures = new LinkedHashMap<>();

    final Map<String, String> facts = new LinkedHashMap<>();
    /** How many samples have each quality that occurs. */
    final Map<StackQuality, Long> qualities = new EnumMap<>(StackQuality.class);

    final List<Content> contents;
    private final Profile profile;
    private final long[] samplesOfEvent;
    private final BitSet threads = new BitSet();

    RecordingSummary(Analyzer analyzer) {
        this.analyzer = analyzer;
        profile = analyzer.profile();
        samplesOfEvent = new long[profile.events().size()];
        count();
        listFigures();
        listFacts(profile.info());
        contents = analyzer.measures().offered().stream()
                .map(this::content)
                .filter(Objects::nonNull)
                .toList();
    }

    long samples() {
        return qualities.values().stream().mapToLong(Long::longValue).sum();
    }

    private void count() {
        SampleTable samples = profile.samples();
        long[] ofQuality = new long[StackQuality.values().length];
        for (int row = 0; row < samples.size(); row++) {
            long count = profile.samplesIn(row);
            // The events of sums weigh the same samples in different ways.
            ofQuality[samples.quality(row).ordinal()] += samples.event(row) == 0 || !profile.isSummed() ? count : 0;
            samplesOfEvent[samples.event(row)] += count;
            threads.set(samples.thread(row));
        }
        for (IntervalTable table : profile.intervals()) {
            for (int row = 0; row < table.size(); row++) {
                threads.set(table.thread(row));
            }
        }
        for (StackQuality quality : StackQuality.values()) {
            if (ofQuality[quality.ordinal()] > 0) {
                qualities.put(quality, ofQuality[quality.ordinal()]);
            }
        }
    }

    private void listFigures() {
        if (profile.hasTimes()) {
            figures.put("Duration", Units.duration(profile.endNanos() - profile.startNanos()));
        }
        if (samples() > 0 || profile.intervals().isEmpty()) {
            figures.put("Samples", Units.count(samples()));
        }
        profile.intervals().forEach(table -> addCount(table.kind().title() + "s", table.size()));
        Set<Integer> tasks = new HashSet<>();
        Set<Integer> pids = new HashSet<>();
        threads.stream().mapToObj(profile.threads()::get).forEach(thread -> {
            tasks.add(thread.task());
            pids.add(thread.pid());
        });
        addCount("Threads", tasks.size());
        addCount("Processes", pids.size());
        long judged = StackShares.judged(profile.info().callGraph(), quality -> qualities.getOrDefault(quality, 0L));
        long complete = qualities.getOrDefault(StackQuality.COMPLETE, 0L);
        if (judged > 0 && (complete > 0 || profile.info().callGraph() == RecordingInfo.CallGraph.DWARF)) {
            figures.put("Complete stacks", Units.percent(complete, judged));
        }
        addCount("Lost records", profile.info().lost());
    }

    private void addCount(String name, long count) {
        if (count > 0) {
            figures.put(name, Units.count(count));
        }
    }

    private void listFacts(RecordingInfo info) {
        addFact("Host", info.hostname());
        addFact("System", info.kernelRelease() == null ? null : "Linux " + info.kernelRelease(), info.arch());
        addFact(
                "Hardware",
                info.cpuModel(),
                info.cpuCount() > 0 ? Units.count(info.cpuCount(), "CPU") : null,
                info.memoryBytes() > 0 ? Units.bytes(info.memoryBytes()) : null);
        addFact("perf", info.perfVersion());
        addFact(
                "Call graphs",
                switch (info.callGraph()) {
                    case NONE -> info.equals(RecordingInfo.UNKNOWN) ? null : "not recorded";
                    case FRAME_POINTER -> "frame pointers";
                    case LBR -> "last branch records";
                    case DWARF -> "DWARF, unwound here";
                });
    }

    private void addFact(String name, @Nullable String... parts) {
        String value =
                Stream.of(parts).filter(part -> part != null && !part.isBlank()).collect(Collectors.joining(", "));
        if (!value.isEmpty()) {
            facts.put(name, value);
        }
    }

    private @Nullable Content content(Measure measure) {
        IntervalKind kind = measure.cost().intervals();
        if (kind != null && CostKind.of(kind).indexOf(measure.cost()) == 0) {
            String name = kind.isOffCpu() ? "Time off the CPU" : kind.title() + "s";
            return new Content(
                    measure, name, measure.describeRows(profile.intervals(kind).size()));
        }
        if ((measure.cost() != CostKind.PERIOD && !profile.isSummed()) || measure.event() == Measure.NO_EVENT) {
            return null;
        }
        Event event = profile.events().get(measure.event());
        String rate = event.frequency() > 0 ? " at " + Units.count(event.frequency()) + " Hz" : "";
        long count = measure.events().stream()
                .mapToLong(index -> samplesOfEvent[index])
                .sum();
        return new Content(measure, measure.label(), measure.describeRows(count) + rate);
    }
}
