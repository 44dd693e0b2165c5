package offbox.analysis.counters;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;

/** Reads the nodes of one cost's call tree in the trees of other events. For one thread at a time. */
public final class TreeReadings {
    private final CallTree main;
    private final List<Twins> others = new ArrayList<>();

    /** Makes the other trees, which takes time that grows with the profile. */
    public TreeReadings(Analysis analysis, CallTree main, List<Measure> measures) {
        this.main = main;
        for (Measure measure : measures) {
            Analysis other = Counters.ask(analysis, measure);
            others.add(new Twins(main.isTopDown() ? other.topDown() : other.bottomUp()));
        }
    }

    public CallTree main() {
        return main;
    }

    /** A reading for each measure. */
    public List<Reading> at(int node) {
        List<Reading> readings = new ArrayList<>(others.size());
        for (Twins twins : others) {
            readings.add(Reading.of(twins.tree, twins.of(node)));
        }
        return readings;
    }

    /** The nodes of another tree that have the same paths. */
    private final class Twins {
        final CallTree tree;
        private final Int2IntOpenHashMap known = new Int2IntOpenHashMap();

        Twins(CallTree tree) {
            this.tree = tree;
            known.put(CallTree.ROOT, CallTree.ROOT);
        }

        int of(int node) {
            // Top-down trees without a split share their nodes, and differ only in weights.
            if (main instanceof TopDownTree && tree instanceof TopDownTree) {
                return node;
            }
            for (int step : known.containsKey(node) ? new int[0] : main.lineage(node)) {
                if (!known.containsKey(step)) {
                    pairChildren(main.parent(step));
                }
            }
            return known.getOrDefault(node, CallTree.NONE);
        }

        private void pairChildren(int parent) {
            Map<CallTree.Step, Integer> candidates = new HashMap<>();
            int twin = known.getOrDefault(parent, CallTree.NONE);
            for (int child : twin == CallTree.NONE ? new int[0] : tree.children(twin)) {
                candidates.put(tree.step(child), child);
            }
            for (int child : main.children(parent)) {
                known.put(
                        child,
                        candidates.getOrDefault(main.step(child), CallTree.NONE).intValue());
            }
        }
    }
}
