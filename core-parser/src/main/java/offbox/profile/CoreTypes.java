package offbox.profile;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A hybrid CPU has a counter for each kind of core, which perf records as events of their own. They are one cost. */
public final class CoreTypes {
    private CoreTypes() {}

    /** The indexes of the events, in groups that count one thing on different kinds of core. Most groups have one. */
    public static List<List<Integer>> families(List<Event> events) {
        List<List<Integer>> families = new ArrayList<>();
        List<List<Integer>> ofCores = new ArrayList<>();
        List<EventName> names = new ArrayList<>();
        for (Event event : events) {
            EventName name = EventName.of(event.name());
            // One raw code means different things to different cores.
            boolean joins = name.coreType() != null && !name.base().contains("=");
            List<Integer> family = joins ? familyFor(name, ofCores, names) : null;
            if (family == null) {
                family = new ArrayList<>();
                families.add(family);
                if (joins) {
                    ofCores.add(family);
                }
            }
            family.add(names.size());
            names.add(name);
        }
        return families;
    }

    private static @Nullable List<Integer> familyFor(
            EventName name, List<List<Integer>> families, List<EventName> names) {
        for (List<Integer> family : families) {
            boolean fits = true;
            for (int member : family) {
                fits &= name.countsLike(names.get(member))
                        && !Objects.equals(name.pmu(), names.get(member).pmu());
            }
            if (fits) {
                return family;
            }
        }
        return null;
    }

    /** Labels each sample with the core type that its event names, if the events name several. */
    public static Profile label(Profile profile) {
        return label(profile, Map.of());
    }

    /** Where its event names none, as a clock's does not, the sample's CPU may tell. */
    public static Profile label(Profile profile, Map<Integer, String> typeOfCpu) {
        List<@Nullable String> types = new ArrayList<>();
        for (Event event : profile.events()) {
            types.add(EventName.of(event.name()).coreType());
        }
        Set<@Nullable String> distinct = new HashSet<>(types);
        distinct.addAll(typeOfCpu.values());
        distinct.remove(null);
        SampleTable samples = profile.samples();
        if (distinct.size() < 2 || samples.labels().has(LabelKeys.CORE_TYPE)) {
            return profile;
        }
        Int2ObjectOpenHashMap<String> ofCpu = new Int2ObjectOpenHashMap<>(typeOfCpu);
        LabelColumn.Builder column = new LabelColumn.Builder(LabelKeys.CORE_TYPE);
        for (int row = 0; row < samples.size(); row++) {
            String type = types.get(samples.event(row));
            column.text(row, type != null ? type : ofCpu.get(samples.cpu(row)));
        }
        return profile.toBuilder().samples(samples.with(column.build())).build();
    }
}
