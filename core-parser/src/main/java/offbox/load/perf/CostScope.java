package offbox.load.perf;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.perfdata.EventList;
import offbox.profile.CoreTypes;
import offbox.profile.Event;

/** The samples from which one cost takes its stacks, so that diagnostics can give the shares of that cost. */
final class CostScope {
    private static final int TRACED = 0;

    /** Indexes into the profile's events. */
    private final List<Integer> events;

    /** By recorded event. */
    private final boolean[] covered;

    private final boolean[] chains;

    private CostScope(List<Integer> events, boolean[] covered, boolean[] chains) {
        this.chains = chains;
        this.events = events;
        this.covered = covered;
    }

    boolean covers(int recordedEvent) {
        return covered[recordedEvent];
    }

    boolean hasChain(int recordedEvent) {
        return chains[recordedEvent];
    }

    /** A scope for each sampled cost that has rows, and one for all traced events together. */
    static List<CostScope> of(EventTable table, EventList recorded, int[] rowsByRecordedEvent) {
        List<Event> events = table.events();
        List<List<Integer>> groups = new ArrayList<>();
        groups.add(new ArrayList<>());
        int[] groupOf = new int[events.size()];
        for (List<Integer> family : CoreTypes.families(events)) {
            boolean traced = events.get(family.get(0)).isTraced();
            for (int event : family) {
                groupOf[event] = traced ? TRACED : groups.size();
            }
            if (traced) {
                groups.get(TRACED).addAll(family);
            } else {
                groups.add(new ArrayList<>(family));
            }
        }
        int[] sizes = new int[groups.size()];
        boolean[][] covered = new boolean[groups.size()][rowsByRecordedEvent.length];
        boolean[] chains = new boolean[rowsByRecordedEvent.length];
        for (int event = 0; event < rowsByRecordedEvent.length; event++) {
            chains[event] = recorded.attr(event).hasChain();
            if (table.indexOf(event) != EventTable.HIDDEN) {
                sizes[groupOf[table.indexOf(event)]] += rowsByRecordedEvent[event];
                covered[groupOf[table.indexOf(event)]][event] = true;
            }
        }
        List<CostScope> scopes = new ArrayList<>();
        List<Integer> withoutRows = new ArrayList<>();
        for (int group = 0; group < sizes.length; group++) {
            if (sizes[group] == 0) {
                withoutRows.addAll(groups.get(group));
            } else {
                scopes.add(new CostScope(groups.get(group), covered[group], chains));
            }
        }
        // The members of a group that is sampled by its leader have the leader's rows.
        if (!scopes.isEmpty()) {
            scopes.get(scopes.size() > 1 && sizes[TRACED] > 0 ? 1 : 0).events.addAll(withoutRows);
        }
        return scopes;
    }

    /** Joins what was found in each scope. What all found alike holds for every cost. */
    static List<Diagnostic> merge(List<CostScope> scopes, List<List<Diagnostic>> found) {
        List<Diagnostic> merged = new ArrayList<>();
        for (int scope = 0; scope < scopes.size(); scope++) {
            for (Diagnostic diagnostic : found.get(scope)) {
                boolean everywhere = true;
                for (int other = 0; other < scopes.size(); other++) {
                    everywhere &= other == scope || found.get(other).contains(diagnostic);
                }
                if (!everywhere) {
                    merged.add(diagnostic.about(scopes.get(scope).events));
                } else if (scope == 0) {
                    merged.add(diagnostic);
                }
            }
        }
        return merged;
    }
}
