package offbox.analysis.query;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import offbox.diagnostics.InputException;
import offbox.profile.Event;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** Which costs a profile can give, and which one a query means. */
public final class Measures {
    private static final int MOST_EVENTS_BESIDE = 8;

    private final Profile profile;
    private final List<Event> events;
    private final int[] sampleCounts;

    public Measures(Profile profile) {
        this.profile = profile;
        events = profile.events();
        sampleCounts = new int[events.size()];
        SampleTable samples = profile.samples();
        if (events.size() == 1) {
            sampleCounts[0] = samples.size();
        }
        for (int row = events.size() > 1 ? samples.size() - 1 : -1; row >= 0; row--) {
            sampleCounts[samples.event(row)]++;
        }
    }

    /** How many rows of the sample table belong to an event. */
    public int sampleCount(int event) {
        return sampleCounts[event];
    }

    /** For a menu, with the default first. Never empty. */
    public List<Measure> offered() {
        List<Measure> offered = new ArrayList<>(List.of(resolve(Query.DEFAULT)));
        for (int event = 0; event < events.size(); event++) {
            if (sampleCounts[event] > 0) {
                addIfNew(offered, ofEvent(CostKind.PERIOD, event));
                if (events.get(event).kind() != Event.Kind.TRACEPOINT) {
                    addIfNew(offered, ofEvent(CostKind.SAMPLES, event));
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

    /** The periods of the other events, less the tracepoints that only serve to time system calls and waits. */
    public List<Measure> eventsBeside(Measure measure) {
        List<Measure> others = new ArrayList<>();
        for (int event = 0; event < events.size() && others.size() < MOST_EVENTS_BESIDE; event++) {
            String name = events.get(event).name();
            boolean plumbing = name.contains("syscalls:") || name.startsWith("sched:");
            if (sampleCounts[event] > 0 && event != measure.event() && !plumbing) {
                others.add(ofEvent(CostKind.PERIOD, event));
            }
        }
        return others;
    }

    /** Why this profile cannot give a query's cost and what would, or null if it can. */
    public @Nullable String refusal(Query query) {
        String event = query.event();
        if (event != null && eventNamed(event) == Measure.NO_EVENT) {
            StringJoiner known = new StringJoiner(", ");
            for (Event recorded : events) {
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
        } else if (cost.samples() == CostKind.Samples.CPU_TIME && clockOf(query) == Measure.NO_EVENT) {
            lack = "samples of time on the CPU" + (event == null ? "" : " in " + event);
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
            case PERIODS -> ofEvent(cost, event == null ? firstSampled() : eventNamed(event));
            case NONE -> new Measure(cost, Measure.NO_EVENT, null, cost.label(), unit);
            case CPU_TIME ->
                new Measure(cost, clockOf(query), events.get(clockOf(query)).name(), cost.label(), unit);
        };
    }

    /** The event of this name, where "cpu-clock" also finds "cpu-clock:u"; else {@link Measure#NO_EVENT}. */
    public int eventNamed(String name) {
        int similar = Measure.NO_EVENT;
        for (int event = 0; event < events.size(); event++) {
            String recorded = events.get(event).name();
            if (recorded.equals(name)) {
                return event;
            }
            boolean fits =
                    recorded.startsWith(name + ":") || recorded.startsWith(name + "/") || recorded.endsWith(":" + name);
            if (fits && similar == Measure.NO_EVENT) {
                similar = event;
            }
        }
        return similar;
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
        for (int event = 0; event < events.size(); event++) {
            onlySyscalls &= sampleCounts[event] == 0 || events.get(event).kind() == Event.Kind.TRACEPOINT;
        }
        return onlySyscalls ? CostKind.SYSCALL_TIME : CostKind.PERIOD;
    }

    /** The first event that has samples, and rather one that was sampled than one that was traced. */
    private int firstSampled() {
        int traced = Measure.NO_EVENT;
        for (int event = 0; event < events.size(); event++) {
            Event.Kind kind = events.get(event).kind();
            if (sampleCounts[event] > 0 && kind != Event.Kind.TRACEPOINT && kind != Event.Kind.OFF_CPU) {
                return event;
            }
            traced = traced == Measure.NO_EVENT && sampleCounts[event] > 0 ? event : traced;
        }
        return traced == Measure.NO_EVENT && !events.isEmpty() ? 0 : traced;
    }

    /** The event whose samples measure time on the CPU: a clock, or else cycles sampled at a steady rate. */
    private int clockOf(Query query) {
        String named = query.event();
        int cycles = Measure.NO_EVENT;
        for (int index = 0; index < events.size(); index++) {
            Event event = events.get(index);
            if (named != null && index != eventNamed(named)) {
                continue;
            }
            if (event.kind() == Event.Kind.CLOCK) {
                return index;
            }
            if (cycles == Measure.NO_EVENT
                    && event.frequency() > 0
                    && event.name().contains("cycles")) {
                cycles = index;
            }
        }
        return cycles;
    }

    private Measure ofEvent(CostKind cost, int index) {
        if (index == Measure.NO_EVENT) {
            return new Measure(cost, index, null, "samples", "samples");
        }
        Event event = events.get(index);
        if (event.isSummed()) {
            return new Measure(CostKind.SAMPLES, index, event.name(), "samples", "samples");
        }
        if (cost == CostKind.SAMPLES) {
            return new Measure(cost, index, event.name(), event.name() + " samples", "samples");
        }
        boolean time = event.kind() == Event.Kind.CLOCK || event.kind() == Event.Kind.OFF_CPU;
        String unit = event.name().contains("cycles") ? "cycles" : "events";
        return new Measure(cost, index, event.name(), event.name(), time ? Measure.NANOSECONDS : unit);
    }

    private static void addIfNew(List<Measure> measures, Measure measure) {
        if (!measures.contains(measure)) {
            measures.add(measure);
        }
    }
}
