package offbox.analysis.query;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import offbox.profile.CoreTypes;
import offbox.profile.Event;
import offbox.profile.EventName;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** The events of a profile as costs see them: with their samples counted, and those of a hybrid CPU taken together. */
final class SampledEvents {
    private final List<Event> events;
    private final List<List<Integer>> families;
    private final int[] sampleCounts;
    private final BitSet weighted = new BitSet();

    SampledEvents(Profile profile) {
        events = profile.events();
        families = CoreTypes.families(events);
        sampleCounts = new int[events.size()];
        SampleTable samples = profile.samples();
        if (events.size() == 1) {
            sampleCounts[0] = samples.size();
        }
        for (int row = events.size() > 1 ? samples.size() - 1 : -1; row >= 0; row--) {
            sampleCounts[samples.event(row)]++;
        }
        LabelColumn latencies = samples.labels().column(LabelKeys.LATENCY);
        for (int row = samples.labels().has(LabelKeys.LATENCY) ? samples.size() - 1 : -1; row >= 0; row--) {
            if (latencies.number(row) > 0) {
                weighted.set(samples.event(row));
            }
        }
    }

    /** Each is a list of indexes of events. */
    List<List<Integer>> families() {
        return families;
    }

    Event first(List<Integer> family) {
        return events.get(family.get(0));
    }

    String name(List<Integer> family) {
        return family.size() == 1
                ? first(family).name()
                : EventName.of(first(family).name()).withoutPmu();
    }

    @Nullable
    String coreType(int event) {
        return EventName.of(events.get(event).name()).coreType();
    }

    int sampleCount(List<Integer> family) {
        int count = 0;
        for (int event : family) {
            count += sampleCounts[event];
        }
        return count;
    }

    boolean hasWeights(List<Integer> family) {
        boolean found = false;
        for (int event : family) {
            found |= weighted.get(event);
        }
        return found;
    }

    /** Empty if none has the name. "cpu-clock" also finds "cpu-clock:u", and "cycles" those of all kinds of core. */
    List<Integer> named(String name) {
        List<Integer> similar = List.of();
        for (List<Integer> family : families) {
            if (name(family).equals(name)) {
                return family;
            }
            boolean fits = resembles(EventName.of(first(family).name()).withoutPmu(), name);
            similar = fits && similar.isEmpty() ? family : similar;
        }
        for (int event = 0; event < events.size(); event++) {
            String recorded = events.get(event).name();
            if (recorded.equals(name)) {
                return List.of(event);
            }
            similar = resembles(recorded, name) && similar.isEmpty() ? List.of(event) : similar;
        }
        return similar;
    }

    private static boolean resembles(String recorded, String name) {
        EventName parts = EventName.of(recorded);
        EventName asked = EventName.of(name);
        boolean lacksOnlyModifiers = asked.modifiers().isEmpty()
                && parts.counted().equals(asked.counted())
                && Objects.equals(parts.pmu(), asked.pmu());
        return lacksOnlyModifiers
                || recorded.equals(name)
                || recorded.startsWith(name + ":")
                || recorded.startsWith(name + "/")
                || recorded.endsWith(":" + name);
    }
}
