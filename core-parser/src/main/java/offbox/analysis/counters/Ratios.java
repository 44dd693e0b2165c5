package offbox.analysis.counters;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import offbox.analysis.Analysis;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.diagnostics.InputException;
import offbox.profile.EventName;
import org.jspecify.annotations.Nullable;

/** The ratios that people work out by hand, as far as a recording has their events. */
public final class Ratios {
    private record Known(String name, String title, String over, String under, Ratio.Scale scale) {}

    private static final List<Known> KNOWN = known();

    private Ratios() {}

    private static List<Known> known() {
        List<Known> known = new ArrayList<>(List.of(
                new Known("ipc", "IPC", "instructions", "cycles", Ratio.Scale.THROUGHPUT),
                missRate("cache", "Cache", "cache-misses", "cache-references"),
                missRate("branch", "Branch", "branch-misses", "branches")));
        for (String cache : List.of("L1-dcache", "L1-icache", "LLC", "dTLB", "iTLB")) {
            String name = cache.toLowerCase(Locale.ROOT);
            known.add(missRate(name, cache, name + "-load-misses", name + "-loads"));
        }
        known.add(new Known(
                "frontend-stalls", "Front-end stalls", "stalled-cycles-frontend", "cycles", Ratio.Scale.SHARE));
        known.add(
                new Known("backend-stalls", "Back-end stalls", "stalled-cycles-backend", "cycles", Ratio.Scale.SHARE));
        known.add(new Known("cache-mpki", "Cache MPKI", "cache-misses", "instructions", Ratio.Scale.PER_THOUSAND));
        known.add(new Known("branch-mpki", "Branch MPKI", "branch-misses", "instructions", Ratio.Scale.PER_THOUSAND));
        return known;
    }

    private static Known missRate(String name, String title, String misses, String accesses) {
        return new Known(name + "-miss-rate", title + " miss rate", misses, accesses, Ratio.Scale.SHARE);
    }

    /** For a menu: those with names of their own, and then each other event divided by the first. */
    public static List<Ratio> offered(Analysis analysis) {
        List<Measure> events = Counters.eventsOf(analysis);
        List<Ratio> ratios = wellKnown(analysis, events);
        for (Measure other : events.subList(Math.min(1, events.size()), events.size())) {
            for (Ratio ratio : onSameCores(analysis, quotient(other, events.get(0)))) {
                if (!other.isTime() && ratios.stream().noneMatch(ratio::dividesLike)) {
                    ratios.add(ratio);
                }
            }
        }
        return ratios;
    }

    /** For columns that nobody asked for: one ratio for each event that has a well-known one. */
    static List<Ratio> usual(Analysis analysis) {
        Set<Measure> told = new HashSet<>();
        return wellKnown(analysis, Counters.eventsOf(analysis)).stream()
                .filter(ratio -> told.add(ratio.over()))
                .toList();
    }

    /**
     * The ratio that --ratio means by a name such as "ipc", or by "EVENT/EVENT".
     *
     * @throws InputException if the recording does not have its events
     */
    public static Ratio named(Analysis analysis, String name) {
        List<Ratio> offered = offered(analysis);
        for (Ratio ratio : offered) {
            if (ratio.name().equalsIgnoreCase(name)) {
                return ratio;
            }
        }
        // An event's name can hold slashes itself.
        for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
            Measure over = Counters.find(analysis, name.substring(0, slash));
            Measure under = Counters.find(analysis, name.substring(slash + 1));
            if (over != null && under != null) {
                return quotient(over, under);
            }
        }
        if (name.equalsIgnoreCase("latency")) {
            throw new InputException(
                    "The event's samples have no latency; record with: " + CostKind.WEIGHT.howToRecord());
        }
        String events = KNOWN.stream()
                .filter(known -> known.name().equalsIgnoreCase(name))
                .map(known -> known.under() + "," + known.over())
                .findFirst()
                .orElse("cycles,instructions");
        String choice = offered.isEmpty()
                ? ""
                : "choose one of "
                        + String.join(", ", offered.stream().map(Ratio::name).toList()) + ", or ";
        throw new InputException("The recording cannot give the ratio \"" + name + "\"; " + choice
                + "record both of its events, as in: perf record -e '{" + events
                + "}:S' --call-graph dwarf -- COMMAND");
    }

    private static List<Ratio> wellKnown(Analysis analysis, List<Measure> events) {
        Measures measures = analysis.analyzer().measures();
        List<Ratio> ratios = new ArrayList<>();
        Query own = Query.DEFAULT.withEvent(analysis.measure().eventName());
        if (own.event() != null && measures.refusal(own.withCost(CostKind.WEIGHT)) == null) {
            ratios.add(new Ratio(
                    "latency",
                    "Mean latency",
                    measures.resolve(own.withCost(CostKind.WEIGHT)),
                    measures.resolve(own.withCost(CostKind.SAMPLES)),
                    Ratio.Scale.PLAIN));
        }
        for (Known known : events.size() < 2 ? List.<Known>of() : KNOWN) {
            Measure over = counting(known.over(), events);
            Measure under = counting(known.under(), events);
            if (over != null && under != null && partsOf(over).coversSameCode(partsOf(under))) {
                ratios.addAll(
                        onSameCores(analysis, new Ratio(known.name(), known.title(), over, under, known.scale())));
            }
        }
        return ratios;
    }

    /** A hybrid CPU may count an event on only one kind of core. The other event is then taken from that kind alone. */
    private static List<Ratio> onSameCores(Analysis analysis, Ratio ratio) {
        Map<String, Measure> above = analysis.analyzer().measures().byCoreType(ratio.over());
        Map<String, Measure> below = analysis.analyzer().measures().byCoreType(ratio.under());
        if (above.isEmpty() || below.isEmpty() || above.keySet().equals(below.keySet())) {
            return List.of(ratio);
        }
        for (Map.Entry<String, Measure> core : above.entrySet()) {
            Measure same = below.get(core.getKey());
            if (same != null) {
                return List.of(new Ratio(
                        ratio.name(), ratio.title() + " on " + core.getKey(), core.getValue(), same, ratio.scale()));
            }
        }
        return List.of();
    }

    private static @Nullable Measure counting(String what, List<Measure> events) {
        return events.stream()
                .filter(event -> partsOf(event).counted().equals(what))
                .findFirst()
                .orElse(null);
    }

    private static Ratio quotient(Measure over, Measure under) {
        boolean rate = under.isTime() && !over.isTime();
        String above = partsOf(over).base();
        String below = partsOf(under).base();
        return new Ratio(
                above + "/" + below,
                above + (rate ? " per second" : " / " + below),
                over,
                under,
                rate ? Ratio.Scale.PER_SECOND : Ratio.Scale.PLAIN);
    }

    private static EventName partsOf(Measure event) {
        return EventName.of(Objects.toString(event.eventName(), ""));
    }
}
