package offbox.analysis.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import offbox.diagnostics.Diagnostic;
import offbox.profile.EventName;
import offbox.profile.Profile;

/** Picks among a profile's diagnostics. With several events, each has figures of its own for the same flaw. */
public final class Flaws {
    private Flaws() {}

    /** The diagnostics of one cost, with that cost's figures. */
    public static List<Diagnostic> of(Profile profile, Measure measure) {
        List<Diagnostic> found = new ArrayList<>();
        for (Diagnostic diagnostic : profile.diagnostics()) {
            boolean ofEvents =
                    diagnostic.events().isEmpty() || !Collections.disjoint(diagnostic.events(), measure.events());
            if (ofEvents && (diagnostic.topic() != Diagnostic.Topic.PERIODS || measure.cost() == CostKind.PERIOD)) {
                found.add(diagnostic);
            }
        }
        // Intervals have their stacks from the events that were traced.
        for (Diagnostic diagnostic : profile.diagnostics()) {
            if (measure.cost().ofIntervals() && isOfTraces(profile, diagnostic) && !isTold(diagnostic, found)) {
                found.add(diagnostic);
            }
        }
        return found;
    }

    /** Those of the default cost, and then what only other events suffer from, under their names. */
    public static List<Diagnostic> of(Profile profile) {
        boolean general = true;
        for (Diagnostic diagnostic : profile.diagnostics()) {
            general &= diagnostic.events().isEmpty();
        }
        if (general) {
            return profile.diagnostics();
        }
        List<Diagnostic> found = of(profile, new Measures(profile).resolve(Query.DEFAULT));
        for (Diagnostic diagnostic : profile.diagnostics()) {
            if (!diagnostic.events().isEmpty() && !isTold(diagnostic, found)) {
                String name = EventName.of(
                                profile.events().get(diagnostic.events().get(0)).name())
                        .withoutPmu();
                found.add(diagnostic.after("For " + (isOfTraces(profile, diagnostic) ? "traced events" : name) + ": "));
            }
        }
        return found;
    }

    /** The warnings that could change an answer which has this share of a cost, the gravest first. */
    public static List<Diagnostic> undermining(Profile profile, Measure measure, double shareOfAnswer) {
        return of(profile, measure).stream()
                .filter(diagnostic -> diagnostic.couldChange(shareOfAnswer))
                .sorted((a, b) -> Double.compare(b.share(), a.share()))
                .toList();
    }

    private static boolean isOfTraces(Profile profile, Diagnostic diagnostic) {
        return !diagnostic.events().isEmpty()
                && profile.events().get(diagnostic.events().get(0)).isTraced();
    }

    /** One remedy stands for one flaw, which is told again only where it matters and did not before. */
    private static boolean isTold(Diagnostic diagnostic, List<Diagnostic> told) {
        for (Diagnostic other : told) {
            if (remedyOf(other).equals(remedyOf(diagnostic)) && (other.isNotable() || !diagnostic.isNotable())) {
                return true;
            }
        }
        return false;
    }

    /** In no order, as a remedy lists files by their shares. */
    private static Set<String> remedyOf(Diagnostic diagnostic) {
        return new HashSet<>(List.of(String.valueOf(diagnostic.remedy()).split("[\\s,.]+", -1)));
    }
}
