package offbox.load.perf;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.profile.CoreTypes;
import offbox.profile.Event;

/** The samples from which one cost takes its stacks, so that diagnostics can give the shares of that cost. */
final class CostScope {
    private static final int TRACED = 0;

    /** Indexes into the profile's events. */
    private final List<Integer> events;

    private final int[] rows;

    private CostScope(List<Integer> events, int[] rows) {
        this.events = events;
        this.rows = rows;
    }

    /** In time order. */
    int[] rows() {
        return rows;
    }

    /** A scope for each sampled cost that has rows, and one for all traced events together. */
    static List<CostScope> of(EventTable table, SampleRows rows, int[] order) {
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
        for (int row : order) {
            sizes[groupOf[table.indexOf(rows.events[row])]]++;
        }
        List<CostScope> scopes = new ArrayList<>();
        List<Integer> withoutRows = new ArrayList<>();
        for (int group = 0; group < sizes.length; group++) {
            if (sizes[group] == 0) {
                withoutRows.addAll(groups.get(group));
            } else if (sizes[group] == order.length) {
                scopes.add(new CostScope(groups.get(group), order));
            } else {
                int[] own = new int[sizes[group]];
                int size = 0;
                for (int row : order) {
                    if (groupOf[table.indexOf(rows.events[row])] == group) {
                        own[size++] = row;
                    }
                }
                scopes.add(new CostScope(groups.get(group), own));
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
