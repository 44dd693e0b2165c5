package offbox.analysis.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import offbox.diagnostics.InputException;
import offbox.profile.Event;
import offbox.profile.EventName;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Which costs a profile can give, and which one a query means. */
public final class Measures {
    private static final int MOST_EVENTS_BESIDE = 8;

    private final Profile profile;
    private final SampledEvents events;

    public Measures(Profile profile) {
        this.profile = profile;
        events = new SampledEvents(profile);
    }

    /** How many rows of the sample table belong to an event. */
    public int sampleCount(int event) {
        return events.sampleCount(List.of(event));
    }

    public int sampleCount(Measure measure) {
        return events.sampleCount(measure.events());
    }

    /** For a menu, with the default first. Never empty. */
    public List<Measure> offered() {
        List<Measure> offered = new ArrayList<>(List.of(resolve(Query.DEFAULT)));
        for (List<Integer> family : events.families()) {
            if (events.sampleCount(family) > 0) {
                addIfNew(offered, ofEvents(CostKind.PERIOD, family));
                if (events.first(family).kind() != Event.Kind.TRACEPOINT) {
                    addIfNew(offered, ofEvents(CostKind.SAMPLES, family));
                }
                if (events.hasWeights(family)) {
                    addIfNew(offered, ofEvents(CostKind.WEIGHT, family));
                }
            }
        }
        for (CostKind cost : CostKind.values()) {
            Query query = Query.DEFAULT.withCost(cost);
            if (cost.ofIntervals() && refusal(query) == null) {
                addIfNew(offered, resolve(query));
            }
        }
        return List.copyOf(offered);
    }

    /**
     * The periods of the other events, less the tracepoints that only serve to time system calls and waits. Beside the
     * cost of one kind of core stand those of the same kind.
     */
    public List<Measure> eventsBeside(Measure measure) {
        String core = measure.events().size() == 1 ? events.coreType(measure.event()) : null;
        List<Measure> others = new ArrayList<>();
        for (List<Integer> family : events.families()) {
            String name = events.name(family);
            boolean plumbing = name.contains("syscalls:") || name.startsWith("sched:");
            List<Integer> fitting = core == null || family.size() == 1
                    ? family
                    : family.stream()
                            .filter(event -> core.equals(events.coreType(event)))
                            .toList();
            if (events.sampleCount(fitting) > 0
                    && !family.contains(measure.event())
                    && !plumbing
                    && others.size() < MOST_EVENTS_BESIDE) {
                others.add(ofEvents(CostKind.PERIOD, fitting));
            }
        }
        return others;
    }

    /** The periods of a cost's event on each kind of core; empty if its name tells none. */
    public Map<String, Measure> byCoreType(Measure measure) {
        Map<String, Measure> parts = new TreeMap<>();
        for (int event : measure.events()) {
            String core = events.coreType(event);
            if (core != null) {
                parts.put(core, ofEvents(CostKind.PERIOD, List.of(event)));
            }
        }
        return parts;
    }

    /** Why this profile cannot give a query's cost and what would, or null if it can. */
    public @Nullable String refusal(Query query) {
        String event = query.event();
        if (event != null && eventsNamed(event).isEmpty()) {
            StringJoiner known = new StringJoiner(", ");
            for (Event recorded : profile.events()) {
                known.add(recorded.name());
            }
            return "The recording has no event \"" + event + "\"; choose one of " + known
                    + ", or record it with: perf record -e " + event + " --call-graph dwarf -- COMMAND";
        }
        CostKind cost = costOf(query);
        String unrecorded = Evidence.lacking(profile, cost, query.filter());
        if (unrecorded != null) {
            return unrecorded;
        }
        String lack = null;
        IntervalKind kind = cost.intervals();
        if (kind != null && profile.intervals(kind).size() == 0) {
            lack = kind.evidence();
        } else if (cost.samples() == CostKind.Samples.CPU_TIME && clockOf(query).isEmpty()) {
            lack = "samples of time on the CPU" + (event == null ? "" : " in " + event);
        } else if (cost.samples() == CostKind.Samples.WEIGHTS
                && weightedOf(query).isEmpty()) {
            lack = "samples with a weight" + (event == null ? "" : " in " + event);
        }
        return lack == null
                ? null
                : "The recording has no " + lack + ", so it cannot give the cost " + cost.flag() + "; record with: "
                        + cost.howToRecord();
    }

    /**
     * The cost that a query means.
     *
     * @throws InputException with the {@link #refusal}
     */
    public Measure resolve(Query query) {
        String refusal = refusal(query);
        if (refusal != null) {
            throw new InputException(refusal);
        }
        CostKind cost = costOf(query);
        String event = query.event();
        IntervalKind kind = cost.intervals();
        String unit = kind != null && cost.counts() ? kind.noun() + "s" : Measure.NANOSECONDS;
        return switch (cost.samples()) {
            case PERIODS -> ofEvents(cost, event == null ? eventsFor(cost) : eventsNamed(event));
            case WEIGHTS -> ofEvents(cost, weightedOf(query));
            case NONE -> new Measure(cost, Measure.NO_EVENT, null, cost.label(), unit);
            case CPU_TIME -> new Measure(cost, clockOf(query), events.name(clockOf(query)), cost.label(), unit);
        };
    }

    /** The indexes of the events that --event means by a name; empty if there is none. */
    public List<Integer> eventsNamed(String name) {
        return events.named(name);
    }

    private CostKind costOf(Query query) {
        CostKind chosen = query.cost();
        if (chosen != null) {
            return chosen;
        }
        if (query.event() != null) {
            return CostKind.PERIOD;
        }
        for (IntervalKind kind : IntervalKind.values()) {
            if (query.filter().chooses(kind)) {
                return CostKind.of(kind).get(0);
            }
        }
        boolean onlySyscalls = profile.syscalls().size() > 0;
        for (List<Integer> family : events.families()) {
            onlySyscalls &=
                    events.sampleCount(family) == 0 || events.first(family).kind() == Event.Kind.TRACEPOINT;
        }
        return onlySyscalls ? CostKind.SYSCALL_TIME : CostKind.PERIOD;
    }

    /** The first event that has samples, and rather one that was sampled than one that was traced. */
    private List<Integer> firstSampled() {
        List<Integer> traced = List.of();
        for (List<Integer> family : events.families()) {
            Event.Kind kind = events.first(family).kind();
            if (events.sampleCount(family) > 0 && kind != Event.Kind.TRACEPOINT && kind != Event.Kind.OFF_CPU) {
                return family;
            }
            traced = traced.isEmpty() && events.sampleCount(family) > 0 ? family : traced;
        }
        return traced.isEmpty() && !events.families().isEmpty()
                ? events.families().get(0)
                : traced;
    }

    /** The events whose samples measure time on the CPU: a clock, or else cycles sampled at a steady rate. */
    private List<Integer> clockOf(Query query) {
        List<Integer> cycles = List.of();
        for (List<Integer> family : candidates(query)) {
            Event event = events.first(family);
            if (event.kind() == Event.Kind.CLOCK) {
                return family;
            }
            if (cycles.isEmpty()
                    && event.frequency() > 0
                    && EventName.of(event.name()).ticksWhileRunning()) {
                cycles = family;
            }
        }
        return cycles;
    }

    private List<Integer> weightedOf(Query query) {
        for (List<Integer> family : candidates(query)) {
            if (events.hasWeights(family)) {
                return family;
            }
        }
        return List.of();
    }

    private List<List<Integer>> candidates(Query query) {
        String named = query.event();
        return named == null ? events.families() : List.of(eventsNamed(named));
    }

    private Measure ofEvents(CostKind cost, List<Integer> family) {
        if (family.isEmpty()) {
            return new Measure(cost, family, null, "samples", "samples");
        }
        Event event = events.first(family);
        String name = events.name(family);
        if (event.isSummed()) {
            return ofSums(family, event);
        }
        if (cost == CostKind.SAMPLES || event.kind() == Event.Kind.UNWEIGHED) {
            return new Measure(CostKind.SAMPLES, family, name, name + " samples", "samples");
        }
        if (cost == CostKind.WEIGHT) {
            return new Measure(cost, family, name, name + " latency", "cycles");
        }
        boolean time = event.kind() == Event.Kind.CLOCK || event.kind() == Event.Kind.OFF_CPU;
        String unit = name.contains("cycles") ? "cycles" : "events";
        return new Measure(cost, family, name, name, time ? Measure.NANOSECONDS : unit);
    }

    /** The rows of sums are not samples, so no count of rows is shown beside them. */
    private Measure ofSums(List<Integer> family, Event event) {
        String unit = switch (event.kind()) {
            case FOLDED -> "samples";
            case SUMMED_TIME -> Measure.NANOSECONDS;
            case SUMMED_BYTES -> "bytes";
            default -> event.name().contains("cycles") ? "cycles" : "units";
        };
        String label =
                !event.name().equals("folded") ? event.name() : event.kind() == Event.Kind.FOLDED ? unit : "weight";
        return new Measure(CostKind.SAMPLES, family, event.name(), label, unit);
    }

    /** Among sums, the number of samples is an event of its own. */
    private List<Integer> eventsFor(CostKind cost) {
        for (List<Integer> family : events.families()) {
            if (cost == CostKind.SAMPLES && events.first(family).kind() == Event.Kind.FOLDED) {
                return family;
            }
        }
        return firstSampled();
    }

    private static void addIfNew(List<Measure> measures, Measure measure) {
        if (!measures.contains(measure)) {
            measures.add(measure);
        }
    }
}
