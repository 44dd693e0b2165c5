package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import offbox.binaries.RecordedBinary;
import offbox.load.rows.SampleRows;
import offbox.profile.RecordingInfo;
import offbox.profile.StackQuality;
import offbox.symbols.Impact;
import offbox.symbols.ResolvedBinary;
import offbox.unwind.CodeFile;
import offbox.unwind.CodeRole;
import offbox.unwind.RawStack;
import offbox.unwind.Site;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;
import org.jspecify.annotations.Nullable;

/** Adds up the cost of the samples that pass through each binary, and of those whose stacks have each trouble. */
final class StackCensus {
    /** Whole chains end where threads start, and no binary has more such places than this. */
    private static final int MOST_STARTS = 3;

    private static final int CALLS = 1;
    private static final int RECENT_BITS = 6;
    private static final int AT_ONCE = 256;
    private static final StackQuality[] QUALITIES = StackQuality.values();

    /**
     * What a stack has met down to some frame. Most frames add nothing, and share their caller's.
     *
     * @param outer leads to the files other than this one
     * @param troubles a bit for each
     */
    private record Met(@Nullable Met outer, @Nullable CodeFile file, int troubles, boolean endsInGap) {
        boolean has(@Nullable CodeFile wanted) {
            Met met = this;
            while (met != null && met.file != wanted) {
                met = met.outer;
            }
            return met != null;
        }
    }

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
    private final byte[] qualities;

    /** By site, once a stack has been seen to pass through it: its file, and its trouble unless it is a root. */
    private final @Nullable CodeFile[] files;

    private final @Nullable StackTrouble[] troubles;
    private final List<Met> met = new ArrayList<>();

    /** By site, the last of those that it has added nothing to. */
    private final int[] plainBelow;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private double fetched;

    private boolean anyGo;
    private boolean anyInterpreter;

    /** By node: at first the cost of the stacks that end in it, and then of those that pass through it. */
    private final double[] totals;

    private double total;
    private boolean mostlyGo;

    /** Counts the stacks of a scope's rows, each by its period. {@code qualities} has each row's ordinal. */
    StackCensus(
            ScanResult scanned, StackTree tree, List<Site> sites, SampleRows rows, CostScope scope, byte[] qualities) {
        this.scanned = scanned;
        this.tree = tree;
        this.sites = sites;
        this.rows = rows;
        this.scope = scope;
        this.qualities = qualities;
        this.walked = scanned.info().callGraph() == RecordingInfo.CallGraph.FRAME_POINTER;
        totals = new double[tree.size()];
        files = new CodeFile[sites.size()];
        troubles = new StackTrouble[sites.size()];
        plainBelow = new int[sites.size()];
        double[] byRoot = new double[walked ? sites.size() : 0];
        int[] byNode = new int[totals.length + 1];
        countEnds(outerEnds(byNode), byRoot);
        countRareRoots(byRoot);
        sumTotals();
        countFrames(byNode);
        if (anyInterpreter) {
            countInterpreted();
        }
        if (anyGo) {
            weighGo();
        }
    }

    private void sumTotals() {
        for (int node = totals.length - 1; node >= 0; node--) {
            if (tree.parent(node) != StackTree.NONE) {
                totals[tree.parent(node)] += totals[node];
            }
        }
    }

    /** A process is Go's if any of its stacks passes through Go code. */
    private void weighGo() {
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

    /** A stack counts once for each binary and each trouble, at the outermost frame that has it. */
    private void countFrames(int[] metAt) {
        met.add(new Met(null, null, 0, false));
        metAt[0] = 0;
        for (int from = 0; from < totals.length; from += AT_ONCE) {
            countFrames(from, Math.min(totals.length, from + AT_ONCE), metAt);
        }
    }

    private void countFrames(int from, int to, int[] metAt) {
        for (int node = from; node < to; node++) {
            int above = metAt[tree.parent(node) + 1];
            boolean plain = above != 0 && plainBelow[Location.site(tree.location(node))] == above;
            metAt[node + 1] = plain || totals[node] == 0 ? above : countFrame(node, above);
        }
    }

    @SuppressWarnings("ReferenceEquality") // a frame that adds nothing gives its caller's very object
    private int countFrame(int node, int index) {
        int location = tree.location(node);
        int site = Location.site(location);
        Met above = met.get(index);
        boolean plain = files[site] != null && troubles[site] == null && !above.endsInGap() && above.has(files[site]);
        Met now = plain ? above : countNewFrame(node, location, above);
        if (now == above) {
            plainBelow[site] = index;
            return index;
        }
        met.add(now);
        return met.size() - 1;
    }

    private Met countNewFrame(int node, int location, Met above) {
        if (Location.isMarker(location)) {
            return new Met(above.outer(), above.file(), above.troubles(), location == Location.GAP);
        }
        Site site = siteOf(node);
        if (files[site.id()] == null) {
            files[site.id()] = site.file();
            troubles[site.id()] = troubleOfCode(site, false);
            anyGo |= site.role().isGo();
            anyInterpreter |= site.interpretsJavaScript();
        }
        int seen = countOnce(above.troubles(), node, above.endsInGap() ? causeOfGap(site) : null);
        seen = countOnce(
                seen, node, tree.parent(node) == StackTree.NONE ? troubleOfCode(site, true) : troubles[site.id()]);
        if (above.has(site.file())) {
            return seen == above.troubles() && !above.endsInGap()
                    ? above
                    : new Met(above.outer(), above.file(), seen, false);
        }
        if (site.file().isMapped()) {
            through.merge(site.file().recorded(), totals[node], Double::sum);
        }
        return new Met(above, site.file(), seen, false);
    }

    private int countOnce(int seen, int node, @Nullable StackTrouble trouble) {
        if (trouble == null || (seen & 1 << trouble.ordinal()) != 0) {
            return seen;
        }
        add(trouble, totals[node], siteOf(node));
        return seen | 1 << trouble.ordinal();
    }

    private void countInterpreted() {
        boolean[] interprets = new boolean[sites.size()];
        for (Site site : sites) {
            interprets[site.id()] = files[site.id()] != null && site.interpretsJavaScript();
        }
        boolean[] interpreted = new boolean[totals.length];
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

    /** Rows end in a few ways, so those that end alike are summed in a small table and counted through the first. */
    private void countEnds(int[] outerEnds, double[] byRoot) {
        long[] kinds = new long[1 << RECENT_BITS];
        int[] firstRows = new int[kinds.length];
        double[] sums = new double[kinds.length];
        for (int row = 0; row < rows.size(); row++) {
            if (row % AT_ONCE == 0 && totals.length > StackTree.FITS_THE_CACHE) {
                fetch(row, Math.min(rows.size(), row + AT_ONCE), outerEnds);
            }
            if (counts(row)) {
                long kind = kindOfEnd(row, outerEnds);
                int slot = (int) ((kind * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - RECENT_BITS));
                if (kinds[slot] != kind) {
                    countEnd(firstRows[slot], sums[slot], outerEnds, byRoot);
                    kinds[slot] = kind;
                    firstRows[slot] = row;
                    sums[slot] = 0;
                }
                double weight = weight(row);
                sums[slot] += weight;
                totals[rows.stacks[row]] += weight;
            }
        }
        for (int slot = 0; slot < kinds.length; slot++) {
            countEnd(firstRows[slot], sums[slot], outerEnds, byRoot);
        }
    }

    /** Without a branch that depends on them, the cache misses of many rows overlap. */
    private void fetch(int from, int to, int[] outerEnds) {
        int[] stacks = rows.stacks;
        double sum = 0;
        for (int row = from; row < to; row++) {
            int node = Math.max(0, stacks[row]);
            sum += outerEnds[node] + totals[node];
        }
        fetched += sum;
    }

    /** All that {@link #countEnd} looks at. It is never 0. */
    private long kindOfEnd(int row, int[] outerEnds) {
        int chain = scope.hasChain(rows.events[row]) ? 2 : 1;
        return (long) outerEnds[rows.stacks[row]] << Integer.SIZE
                | chain << Short.SIZE
                | rows.outcome(row) << Byte.SIZE
                | qualities[row];
    }

    private void countEnd(int row, double weight, int[] outerEnds, double[] byRoot) {
        if (weight == 0) {
            return;
        }
        total += weight;
        int outerEnd = outerEnds[rows.stacks[row]];
        Site root = sites.get(outerEnd >> 1);
        StackQuality quality = QUALITIES[qualities[row]];
        if (rows.isCut(row)) {
            add(StackTrouble.CUT, weight, null);
            add(StackTrouble.CUT_AND_JOINED, quality.isIncomplete() ? 0 : weight, null);
            add(StackTrouble.CUT_AND_JOINED_WITH_GAP, quality == StackQuality.GAPS ? weight : 0, null);
        } else if (quality.isIncomplete()) {
            countStop(row, root, weight);
        } else if (walked && !root.file().inKernel() && !root.file().isOpaque() && scope.hasChain(rows.events[row])) {
            if ((outerEnd & CALLS) != 0) {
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

    /**
     * For each node, the site of the first frame of its stack that is no marker, if there is one. Below that is the bit
     * {@link #CALLS}, if it is a chain with more than one user frame.
     */
    private int[] outerEnds(int[] ends) {
        for (int node = 0; node < totals.length; node++) {
            int parent = tree.parent(node);
            int end = parent == StackTree.NONE ? 0 : ends[parent];
            if (end >> 1 < Location.MARKER_SITES) {
                end = Location.site(tree.location(node)) << 1 | (end & CALLS);
            }
            if (walked
                    && (end & CALLS) == 0
                    && parent != StackTree.NONE
                    && !siteOf(node).file().inKernel()) {
                end |= CALLS;
            }
            ends[node] = end;
        }
        return ends;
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
        Set<String> names = new LinkedHashSet<>();
        for (RecordedBinary binary : worst) {
            names.add(binary.name());
        }
        return List.copyOf(names);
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
