package offbox.load.spans;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import offbox.perfdata.tracing.Field;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/**
 * An event that fires at the entry of a function, or at its return.
 *
 * @param pair the same for an entry and the return that belongs to it: "probe_depot:handle_request"
 */
record Probe(String pair, boolean isEntry, boolean inKernel) {
    private static final Pattern RETURN_SUFFIX = Pattern.compile("(__return|_return|_ret|_exit)(?=(_\\d+)?$)");
    private static final Pattern ENTRY_SUFFIX = Pattern.compile("(_entry|_enter)$");
    private static final Pattern NUMBER_SUFFIX = Pattern.compile("_\\d+$");
    /** For each event, its meaning if it is one of a pair of probes. */
    static @Nullable Probe[] among(Profile profile) {
        @Nullable Probe[] probes = new Probe[profile.events().size()];
        Map<String, Long> addresses = new HashMap<>();
        Set<String> entries = new HashSet<>();
        for (int event = 0; event < probes.length; event++) {
            Probe probe = of(profile, event, addresses);
            probes[event] = probe;
            if (probe != null && probe.isEntry) {
                entries.add(probe.pair);
            }
        }
        Set<String> paired = new HashSet<>();
        for (int event = 0; event < probes.length; event++) {
            Probe probe = probes[event];
            String entry = probe == null || probe.isEntry ? null : entryOf(probe.pair, entries, addresses);
            if (probe != null && !probe.isEntry) {
                probes[event] = entry == null ? null : new Probe(entry, false, probe.inKernel);
            }
            if (entry != null) {
                paired.add(entry);
            }
        }
        for (int event = 0; event < probes.length; event++) {
            Probe probe = probes[event];
            probes[event] = probe != null && paired.contains(probe.pair) ? probe : null;
        }
        return probes;
    }
    /** The event's own name, without its group. */
    String name() {
        return ENTRY_SUFFIX.matcher(pair.substring(pair.indexOf(':') + 1)).replaceFirst("");
    }
    /** By the name that perf gives a return probe, or else by the function that both are on. */
    private static @Nullable String entryOf(String exit, Set<String> entries, Map<String, Long> addresses) {
        String plain = RETURN_SUFFIX.matcher(exit).replaceFirst("");
        Long address = addresses.get(exit);
        return Stream.concat(
                        Stream.of(plain, plain + "_entry", plain + "_enter").filter(entries::contains),
                        Stream.concat(
                                entries.stream()
                                        .sorted()
                                        .filter(entry -> address != null && address.equals(addresses.get(entry))),
                                Stream.of(NUMBER_SUFFIX.matcher(plain).replaceFirst(""))
                                        .filter(entries::contains)))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Probe of(Profile profile, int event, Map<String, Long> addresses) {
        String text = profile.events().get(event).format();
        if (text == null || !text.contains("__probe_")) {
            return null;
        }
        TracepointFormat format = TracepointFormat.parse(text);
        Field entry = format.integer("__probe_ip");
        Field function = entry != null ? entry : format.integer("__probe_func");
        if (function == null) {
            return null;
        }
        String recorded = profile.events().get(event).name();
        String name = recorded.substring(0, recorded.indexOf(':') + 1) + format.name();
        SampleTable samples = profile.samples();
        for (int row = 0; row < samples.size() && !addresses.containsKey(name); row++) {
            if (samples.event(row) == event && samples.payloadLength(row) >= function.end()) {
                addresses.put(
                        name,
                        function.read(
                                samples.payload(row).withOrder(profile.info().byteOrder())));
            }
        }
        return new Probe(name, entry != null, addresses.getOrDefault(name, 0L) < 0);
    }
}
