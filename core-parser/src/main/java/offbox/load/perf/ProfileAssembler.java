package offbox.load.perf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Progress;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.load.rows.CutStacks;
import offbox.load.rows.DeferredChains;
import offbox.load.rows.Reordering;
import offbox.load.rows.SampleRows;
import offbox.load.rows.StackQualities;
import offbox.load.waiting.ContextSwitches;
import offbox.load.waiting.Waiting;
import offbox.perfdata.SideRecord;
import offbox.perfdata.SideRecords;
import offbox.profile.CoreTypes;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import offbox.profile.TimeOrder;
import offbox.symbols.ResolvedBinary;
import offbox.tasks.Lazy;
import offbox.unwind.CutStackJoiner;
import offbox.unwind.Site;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

/** From unwound rows to a profile: orders, repairs, names and diagnoses. A preview leaves the rows as they are. */
final class ProfileAssembler {
    private static final int ROWS_AT_ONCE = 256;

    private final ScanResult scanned;
    private final LoadOptions options;
    private final Workers workers;
    private final SampleRows rows;
    private final Maturity maturity;
    private final boolean partial;
    private final StackTree tree;
    private final EventTable events;
    private final ThreadList threads;
    private final int[] rowsByEvent;
    private final List<StackCensus> censuses = new ArrayList<>();
    private int[] order = {};
    private int damagedSamples;

    ProfileAssembler(
            ScanResult scanned,
            LoadOptions options,
            Workers workers,
            SampleRows rows,
            StackTree tree,
            Maturity maturity) {
        rowsByEvent = new int[scanned.data().events().size()];
        this.scanned = scanned;
        this.options = options;
        this.workers = workers;
        this.rows = rows;
        this.maturity = maturity;
        this.partial = maturity != Maturity.WHOLE;
        this.tree = tree;
        this.events = new EventTable(scanned.data());
        this.threads = new ThreadList(scanned);
    }

    /** Puts the first {@code rowCount} rows in time order, less the damaged ones. It does not read their stacks. */
    void order(int rowCount) {
        workers.progress().report("Ordering samples", Progress.UNKNOWN);
        order = TimeOrder.of(rows.times, rowCount);
        int kept = keepSound();
        order = kept == order.length ? order : Arrays.copyOf(order, kept);
    }

    /** After {@link #order}. */
    Profile build(int rowCount, DeferredChains deferred) {
        rows.stacks = partial ? Arrays.copyOf(rows.stacks, rowCount) : rows.stacks;
        deferred.join(rows, rows.stacks, tree);
        rows.reorder(new Reordering(order, !partial));
        long[] switchTimes = scanned.scanner().sideRecords().switchTimes();
        int[] switchOrder = TimeOrder.of(switchTimes, switchTimes.length);
        List<Site> sites = scanned.catalog().sites();
        // The order has served, and has just the room.
        int[] threadOfRow = order;
        boolean[] used = new boolean[sites.size()];
        workers.runBoth(() -> findThreads(threadOfRow, switchOrder, switchTimes), () -> mend(sites, used));
        ContextSwitches switches =
                contextSwitches(switchOrder, partial && rows.size() > 0 ? rows.times[rows.size() - 1] : Long.MAX_VALUE);
        Profile profile = named(threadOfRow, sites, used);
        if (InferredSwitches.areNeeded(scanned)) {
            InferredSwitches.addTo(switches, profile);
        }
        profile = partial ? profile : scanned.data().notes().widen(profile);
        profile = Waiting.addTo(
                CoreTypes.label(profile, scanned.data().features().coreTypes()),
                switches,
                new ProcessMemory(scanned, rows),
                options.targets());
        return partial ? profile : withCautions(profile);
    }

    /** Notes which sites the mended stacks pass through. */
    private void mend(List<Site> sites, boolean[] used) {
        if (!partial) {
            StackMending.apply(scanned, options.repair(), rows, tree, sites);
        }
        markUsed(used);
    }

    private Profile named(int[] threadOfRow, List<Site> sites, boolean[] used) {
        CutStacks cut = new CutStacks(rows, threadOfRow, threads.threads().size());
        SiteNames names = new SiteNames(scanned, sites, options, maturity);
        List<CostScope> scopes =
                partial ? List.of() : CostScope.of(events, scanned.data().events(), rowsByEvent);
        Lazy<StackQualities> repaired = new Lazy<>(() -> repair(cut, sites));
        StackTable.Builder table = new StackTable.Builder(tree.size() + tree.size() / 16);
        int[] stacks = new int[rows.size()];
        byte[] judged = new byte[rows.size()];
        // Repair only borrows sites from other stacks, so naming need not wait for it.
        workers.runBoth(() -> names.name(used, workers), repaired::get);
        workers.runBoth(
                () -> {
                    names.settle();
                    expand(new StackExpansion(tree, sites, names, table), stacks);
                },
                () -> {
                    repaired.get().judge(rows, judged);
                    for (CostScope scope : scopes) {
                        censuses.add(new StackCensus(scanned, tree, sites, rows, scope, judged));
                    }
                });
        List<Diagnostic> diagnostics = partial ? List.of() : diagnostics(scopes, cut, names.binaries());
        SampleTable samples = new SampleColumns(scanned, rows, events).build(threadOfRow, stacks, judged);
        rows.forgetAll();
        return new Profile.Builder(scanned.info(), table.build(), samples)
                .events(events.events())
                .losses(losses())
                .threads(threads.threads())
                .binaries(reports(names.binaries()))
                .diagnostics(diagnostics)
                .partial(partial)
                .build();
    }

    private StackQualities repair(CutStacks cut, List<Site> sites) {
        if (options.repair() && cut.count() > 0) {
            cut.join(new CutStackJoiner(tree, sites), workers);
        }
        return new StackQualities(tree);
    }

    private void expand(StackExpansion expansion, int[] stacks) {
        for (int row = 0; row < stacks.length; row += ROWS_AT_ONCE) {
            workers.progress().throwIfCancelled();
            expansion.expand(rows.stacks, row, Math.min(stacks.length, row + ROWS_AT_ONCE), stacks);
        }
    }

    /** Adds what only the finished profile can tell of itself. */
    private Profile withCautions(Profile profile) {
        List<Diagnostic> diagnostics = new ArrayList<>(profile.diagnostics());
        if (InferredSwitches.areNeeded(scanned)) {
            diagnostics.add(InferredSwitches.NOTE);
        }
        diagnostics.addAll(DominantSamples.in(profile));
        diagnostics.addAll(Attachment.diagnose(scanned, profile));
        return profile.toBuilder().diagnostics(diagnostics).build();
    }

    private int keepSound() {
        int kept = 0;
        for (int row : order) {
            int event = rows.events[row];
            damagedSamples += event == SampleRows.DAMAGED ? 1 : 0;
            if (events.indexOf(event) != EventTable.HIDDEN) {
                rowsByEvent[event]++;
                order[kept++] = row;
            }
        }
        return kept;
    }

    /** Meets the switches in their turn too, so that a thread's names are listed in the order in which it had them. */
    private void findThreads(int[] indexes, int[] switchOrder, long[] switchTimes) {
        int met = 0;
        for (int row = 0; row < indexes.length; row++) {
            while (met < switchOrder.length && switchTimes[switchOrder[met]] < rows.times[row]) {
                SideRecords.Switch change = scanned.scanner().sideRecords().switchAt(switchOrder[met++]);
                threads.indexOf(change.pid(), change.tid(), change.time());
            }
            indexes[row] = threads.indexOf(rows.pids[row], rows.tids[row], rows.times[row]);
        }
    }

    private void markUsed(boolean[] used) {
        boolean[] reached = new boolean[tree.size() + 1];
        markLeaves(reached);
        for (int node = tree.size() - 1; node >= 0; node--) {
            if (reached[node + 1]) {
                reached[tree.parent(node) + 1] = true;
                used[Location.site(tree.location(node))] = !Location.isMarker(tree.location(node));
            }
        }
    }

    private void markLeaves(boolean[] reached) {
        for (int stack : rows.stacks) {
            reached[stack + 1] = true;
        }
    }

    private ContextSwitches contextSwitches(int[] switchOrder, long until) {
        ContextSwitches switches = new ContextSwitches();
        SideRecords records = scanned.scanner().sideRecords();
        for (int index : switchOrder) {
            SideRecords.Switch change = records.switchAt(index);
            if (change.time() <= until) {
                int thread = threads.indexOf(change.pid(), change.tid(), change.time());
                switches.add(change.time(), thread, change.cpu(), change.out(), change.preempted());
            }
        }
        for (SideRecord record : records.changes()) {
            if (record instanceof SideRecord.Fork fork && fork.time() > 0 && !fork.ranBefore()) {
                threads.ifListed(fork.tid(), fork.time(), thread -> switches.forked(fork.time(), thread));
            } else if (record instanceof SideRecord.Exit exit) {
                threads.ifListed(exit.tid(), exit.time(), thread -> switches.exited(exit.time(), thread));
            }
        }
        return switches;
    }

    private List<Loss> losses() {
        List<Loss> losses = new ArrayList<>();
        for (SideRecords.Lost lost : scanned.scanner().sideRecords().losses()) {
            losses.add(new Loss(
                    lost.time(),
                    lost.cpu(),
                    threads.indexUnderAnyName(lost.pid(), lost.tid(), lost.time()),
                    lost.count()));
        }
        losses.sort((a, b) -> Long.compare(a.timeNanos(), b.timeNanos()));
        return losses;
    }

    private static List<Binary> reports(List<ResolvedBinary> binaries) {
        List<Binary> reports = new ArrayList<>();
        for (ResolvedBinary binary : binaries) {
            reports.add(binary.report());
        }
        return reports;
    }

    private List<Diagnostic> diagnostics(List<CostScope> scopes, CutStacks cut, List<ResolvedBinary> binaries) {
        List<List<Diagnostic>> ofScopes = new ArrayList<>();
        for (int scope = 0; scope < scopes.size(); scope++) {
            StackCensus census = censuses.get(scope);
            List<Diagnostic> found = new ArrayList<>();
            if (!census.isEmpty()) {
                found.addAll(scanned.resolver().diagnostics(census.impacts(binaries)));
                found.addAll(StackDiagnostics.of(scanned, census, cut));
            }
            ofScopes.add(found);
        }
        List<Diagnostic> diagnostics = RecordingDiagnostics.of(scanned, rows.size(), damagedSamples);
        diagnostics.addAll(CostScope.merge(scopes, ofScopes));
        return diagnostics;
    }
}
