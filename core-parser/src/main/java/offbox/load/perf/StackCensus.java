package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.binaries.RecordedBinary;
import offbox.load.rows.SampleRows;
import offbox.load.rows.StackQualities;
import offbox.profile.RecordingInfo;
import offbox.profile.StackQuality;
import offbox.symbols.Impact;
import offbox.symbols.ResolvedBinary;
import offbox.unwind.CodeFile;
import offbox.unwind.CodeRole;
import offbox.unwind.Location;
import offbox.unwind.RawStack;
import offbox.unwind.Site;
import offbox.unwind.StackTree;
import org.jspecify.annotations.Nullable;

/** Adds up the cost of the samples that pass through each binary, and of those whose stacks have each trouble. */
final class StackCensus {
    /** Whole chains end where threads start, and no binary has more such places than this. */
    private static final int MOST_STARTS = 3;

    private final ScanResult scanned;
    private final StackTree tree;
    private final List<Site> sites;
    private final boolean walked;
    private final double[] costs = new double[StackTrouble.values().length];
    private final Map<StackTrouble, Map<RecordedBinary, Double>> blames = new EnumMap<>(StackTrouble.class);
    private final Map<RecordedBinary, Double> through = new HashMap<>();
    private final Map<RecordedBinary, Double> stopped = new HashMap<>();
    private final SampleRows rows;
    private final CostScope scope;
    private final StackQualities qualities;

    /** By node: at first the cost of the stacks that end in it, and then of those that pass through it. */
    private final double[] totals;

    private double total;
    private boolean mostlyGo;

    /** Counts the stacks of a scope's rows, each by its period. */
    StackCensus(
            ScanResult scanned,
            StackTree tree,
            List<Site> sites,
            SampleRows rows,
            CostScope scope,
            StackQualities qualities) {
        this.scanned = scanned;
        this.tree = tree;
        this.sites = sites;
        this.rows = rows;
        this.scope = scope;
        this.qualities = qualities;
        this.walked = scanned.info().callGraph() == RecordingInfo.CallGraph.FRAME_POINTER;
        totals = new double[tree.size()];
        countEnds();
        for (int node = totals.length - 1; node >= 0; node--) {
            if (tree.parent(node) != StackTree.NONE) {
                totals[tree.parent(node)] += totals[node];
            }
        }
        countBinaries();
        countFrames();
        countInterpreted();
        weighGo();
    }

    /** A process is Go's if any of its stacks passes through Go code. */
    private void weighGo() {
        boolean any = false;
        for (Site site : sites) {
            any |= site.role().isGo();
        }
        if (!any) {
            return;
        }
        boolean[] throughGo = new boolean[totals.length];
        for (int node = 0; node < throughGo.length; node++) {
            int parent = tree.parent(node);
            throughGo[node] = totals[node] > 0
                    && ((parent != StackTree.NONE && throughGo[parent])
                            || siteOf(node).role().isGo());
        }
        IntOpenHashSet processes = new IntOpenHashSet();
        for (int row = 0; row < rows.size(); row++) {
            if (counts(row) && throughGo[rows.stacks[row]]) {
                processes.add(rows.pids[row]);
            }
        }
        double inGo = 0;
        for (int row = 0; row < rows.size(); row++) {
            inGo += scope.covers(rows.events[row]) && processes.contains(rows.pids[row]) ? weight(row) : 0;
        }
        mostlyGo = inGo > total / 2;
    }

    private boolean counts(int row) {
        return rows.stacks[row] != StackTree.NONE && scope.covers(rows.events[row]);
    }

    /** Whether Go programs have most of the cost, so that a C compiler's flags would be no advice. */
    boolean isMostlyGo() {
        return mostlyGo;
    }

    private double weight(int row) {
        return (double) Math.max(1, rows.period(row));
    }

    private void countBinaries() {
        // For each node, the nearest one at or above it with which a binary first appears in its stack.
        int[] lastNewcomer = new int[totals.length];
        CodeFile[] files = new CodeFile[totals.length];
        for (int node = 0; node < totals.length; node++) {
            int parent = tree.parent(node);
            lastNewcomer[node] = parent == StackTree.NONE ? StackTree.NONE : lastNewcomer[parent];
            files[node] = siteOf(node).file();
            if (totals[node] == 0
                    || (parent != StackTree.NONE && files[parent] == files[node])
                    || !files[node].isMapped()) {
                continue;
            }
            int earlier = lastNewcomer[node];
            while (earlier != StackTree.NONE && files[earlier] != files[node]) {
                earlier = tree.parent(earlier) == StackTree.NONE ? StackTree.NONE : lastNewcomer[tree.parent(earlier)];
            }
            if (earlier == StackTree.NONE) {
                lastNewcomer[node] = node;
                through.merge(files[node].recorded(), totals[node], Double::sum);
            }
        }
    }

    /** A stack counts once for each trouble, at the outermost frame that has it. */
    private void countFrames() {
        int[] seen = new int[totals.length];
        for (int node = 0; node < totals.length; node++) {
            int parent = tree.parent(node);
            seen[node] = parent == StackTree.NONE ? 0 : seen[parent];
            if (totals[node] == 0 || Location.isMarker(tree.location(node))) {
                continue;
            }
            Site site = siteOf(node);
            if (parent != StackTree.NONE && tree.location(parent) == Location.GAP) {
                countOnce(seen, node, causeOfGap(site));
            }
            countOnce(seen, node, troubleOfCode(site, parent == StackTree.NONE));
        }
    }

    private void countOnce(int[] seen, int node, @Nullable StackTrouble trouble) {
        if (trouble != null && (seen[node] & 1 << trouble.ordinal()) == 0) {
            seen[node] |= 1 << trouble.ordinal();
            add(trouble, totals[node], siteOf(node));
        }
    }

    private void countInterpreted() {
        boolean[] interprets = new boolean[sites.size()];
        boolean any = false;
        for (Site site : sites) {
            interprets[site.id()] = site.interpretsJavaScript();
            any |= interprets[site.id()];
        }
        boolean[] interpreted = new boolean[any ? totals.length : 0];
        for (int node = 0; node < interpreted.length; node++) {
            Site site = siteOf(node);
            boolean above = tree.parent(node) != StackTree.NONE && interpreted[tree.parent(node)];
            interpreted[node] = interprets[site.id()] || (above && !site.file().isJit());
            if (interpreted[node] != above) {
                add(StackTrouble.IN_V8_INTERPRETER, above ? -totals[node] : totals[node], null);
            }
        }
    }

    private @Nullable StackTrouble troubleOfCode(Site site, boolean isRoot) {
        if (!site.file().isMapped()) {
            return StackTrouble.UNMAPPED;
        }
        if (site.isUnlisted()) {
            return StackTrouble.UNLISTED;
        }
        if (site.file().isOfJvm() && site.role() == CodeRole.JAVA_UNNAMED) {
            return StackTrouble.JAVA_WITHOUT_MAP;
        }
        // Chains rightly end in a C library's start code, which often has no frame pointer.
        return walked && !isRoot && site.lacksFramePointer() && !site.role().isGo() && !site.functionKeepsFramePointer()
                ? StackTrouble.NO_FRAME_POINTER
                : null;
    }

    /** Null where joining left the gap, or where another trouble explains it. */
    private @Nullable StackTrouble causeOfGap(Site below) {
        if (below.role().isJava()) {
            return StackTrouble.JAVA_WITHOUT_FRAME_POINTER;
        }
        if (walked) {
            return below.role().isGo()
                    ? StackTrouble.GAP_IN_GO_CHAIN
                    : below.lacksFramePointer() ? null : StackTrouble.NO_FRAME_POINTER;
        }
        if (!below.file().isMapped() || below.rule() != null) {
            return null;
        }
        return below.hasCode() ? StackTrouble.GAP_WITHOUT_TABLE : StackTrouble.GAP_WITHOUT_BINARY;
    }

    /** Nearly all rows of one stack end alike, and those are counted together, through the first of them. */
    private void countEnds() {
        int[] firstRows = new int[totals.length];
        short[] kinds = new short[totals.length];
        IntArrayList others = new IntArrayList();
        for (int row = 0; row < rows.size(); row++) {
            if (counts(row)) {
                int stack = rows.stacks[row];
                int kind = 1 + 2 * rows.outcome(row) + (hasChain(row) ? 1 : 0);
                if (kinds[stack] == 0) {
                    kinds[stack] = (short) kind;
                    firstRows[stack] = row;
                }
                if (kinds[stack] == kind) {
                    totals[stack] += weight(row);
                } else {
                    others.add(row);
                }
            }
        }
        int[] roots = rootSites();
        boolean[] calls = walked ? userFramesCall() : new boolean[0];
        double[] byRoot = new double[walked ? sites.size() : 0];
        for (int node = 0; node < totals.length; node++) {
            if (totals[node] > 0) {
                countEnd(firstRows[node], node, totals[node], sites.get(roots[node]), calls, byRoot);
            }
        }
        for (int row : others) {
            totals[rows.stacks[row]] += weight(row);
            countEnd(row, rows.stacks[row], weight(row), sites.get(roots[rows.stacks[row]]), calls, byRoot);
        }
        countRareRoots(byRoot);
    }

    private boolean hasChain(int row) {
        return scanned.data().events().attr(rows.events[row]).hasChain();
    }

    private void countEnd(int row, int stack, double weight, Site root, boolean[] calls, double[] byRoot) {
        total += weight;
        StackQuality quality = qualities.of(stack, rows, row);
        if (rows.isCut(row)) {
            add(StackTrouble.CUT, weight, null);
            add(StackTrouble.CUT_AND_JOINED, quality.isIncomplete() ? 0 : weight, null);
            add(StackTrouble.CUT_AND_JOINED_WITH_GAP, quality == StackQuality.GAPS ? weight : 0, null);
        } else if (quality.isIncomplete()) {
            countStop(row, root, weight);
        } else if (walked && !root.file().inKernel() && !root.file().isOpaque() && hasChain(row)) {
            if (calls[stack]) {
                byRoot[root.id()] += weight;
            } else {
                add(StackTrouble.ENDS_ODDLY, weight, root);
            }
        }
    }

    private void countStop(int row, Site root, double weight) {
        if (rows.endsWith(row, RawStack.End.RECORDED)) {
            add(StackTrouble.AT_CHAIN_LIMIT, root.file().inKernel() ? 0 : weight, null);
        } else if (rows.endsWith(row, RawStack.End.NO_COPY)) {
            add(StackTrouble.NO_COPY, weight, null);
        } else if (rows.endsWith(row, RawStack.End.RETURN_PROBE)) {
            add(StackTrouble.UNDER_RETURN_PROBE, weight, null);
        } else if (root.role() == CodeRole.GO_SWITCH) {
            add(root.callsC() ? StackTrouble.IN_CGO : StackTrouble.ON_GO_SYSTEM_STACK, weight, null);
        } else if (rows.endsWith(row, RawStack.End.OTHER_STACK)) {
            add(StackTrouble.ON_SIGNAL_STACK, weight, null);
        } else if (root.role().isJava()) {
            add(StackTrouble.JAVA_WITHOUT_FRAME_POINTER, weight, root);
        } else if (walked) {
            add(StackTrouble.ENDS_ODDLY, root.role().isGo() ? 0 : weight, root);
        } else if (root.file().isMapped()) {
            stopped.merge(root.file().recorded(), weight, Double::sum);
            add(
                    StackTrouble.STOPPED_WITHOUT_TABLE,
                    scanned.resolved(root.file()).status().usable() ? weight : 0,
                    root);
        }
    }

    /** For each node, the site of the first frame of its stack that is no marker, if there is one. */
    private int[] rootSites() {
        int[] roots = new int[totals.length];
        for (int node = 0; node < roots.length; node++) {
            int parent = tree.parent(node);
            roots[node] = parent == StackTree.NONE || roots[parent] < Location.MARKER_SITES
                    ? Location.site(tree.location(node))
                    : roots[parent];
        }
        return roots;
    }

    /** For each node, whether its stack has more than one user frame. */
    private boolean[] userFramesCall() {
        boolean[] calls = new boolean[totals.length];
        for (int node = 0; node < calls.length; node++) {
            int parent = tree.parent(node);
            calls[node] = parent != StackTree.NONE
                    && (calls[parent] || !siteOf(node).file().inKernel());
        }
        return calls;
    }

    private void countRareRoots(double[] byRoot) {
        List<Site> roots = new ArrayList<>();
        for (int site = 0; site < byRoot.length; site++) {
            if (byRoot[site] > 0) {
                roots.add(sites.get(site));
            }
        }
        roots.sort((a, b) -> Double.compare(byRoot[b.id()], byRoot[a.id()]));
        Map<CodeFile, Integer> starts = new HashMap<>();
        for (Site root : roots) {
            if (starts.merge(root.file(), 1, Integer::sum) > MOST_STARTS) {
                add(StackTrouble.ENDS_ODDLY, byRoot[root.id()], root);
            }
        }
    }

    private void add(StackTrouble trouble, double cost, @Nullable Site culprit) {
        costs[trouble.ordinal()] += cost;
        if (cost > 0 && culprit != null && culprit.file().isMapped()) {
            blames.computeIfAbsent(trouble, key -> new HashMap<>())
                    .merge(culprit.file().recorded(), cost, Double::sum);
        }
    }

    private Site siteOf(int node) {
        return sites.get(Location.site(tree.location(node)));
    }

    boolean isEmpty() {
        return total == 0;
    }

    double share(StackTrouble trouble) {
        return costs[trouble.ordinal()] / total;
    }

    /** The names of the binaries in which a trouble arose, the worst first. */
    List<String> culprits(StackTrouble trouble) {
        Map<RecordedBinary, Double> blamed = blames.getOrDefault(trouble, Map.of());
        List<RecordedBinary> worst = new ArrayList<>(blamed.keySet());
        worst.sort((a, b) -> {
            int order = Double.compare(blamed.getOrDefault(b, 0.0), blamed.getOrDefault(a, 0.0));
            return order != 0 ? order : a.path().compareTo(b.path());
        });
        return worst.stream().map(RecordedBinary::name).distinct().toList();
    }

    List<Impact> impacts(List<ResolvedBinary> binaries) {
        List<Impact> impacts = new ArrayList<>();
        for (ResolvedBinary binary : binaries) {
            impacts.add(new Impact(
                    binary,
                    through.getOrDefault(binary.recorded(), 0.0) / total,
                    stopped.getOrDefault(binary.recorded(), 0.0) / total));
        }
        return impacts;
    }
}
