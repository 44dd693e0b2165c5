package offbox.load.perf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Progress;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.load.waiting.ContextSwitches;
import offbox.load.waiting.Waiting;
import offbox.perfdata.SideRecord;
import offbox.perfdata.SideRecords;
import offbox.profile.CoreTypes;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.TimeOrder;
import offbox.symbols.ResolvedBinary;
import offbox.unwind.CutStackJoiner;
import offbox.unwind.Location;
import offbox.unwind.Site;
import offbox.unwind.StackTree;

/** From unwound rows to a profile: orders, repairs, names and diagnoses. A preview leaves the rows as they are. */
final class ProfileAssembler {
    private static final int ROWS_BETWEEN_CHECKS = 1 << 16;

    private final ScanResult scanned;
    private final LoadOptions options;
    private final Workers workers;
    private final SampleRows rows;
    private final int rowCount;
    private final StackTree tree;
    private final EventTable events;
    private final ThreadList threads;
    private int damagedSamples;

    ProfileAssembler(
            ScanResult scanned, LoadOptions options, Workers workers, SampleRows rows, int rowCount, StackTree tree) {
        this.scanned = scanned;
        this.options = options;
        this.workers = workers;
        this.rows = rows;
        this.rowCount = rowCount;
        this.tree = tree;
        this.events = new EventTable(scanned.data());
        this.threads = new ThreadList(scanned);
    }

    Profile build(DeferredChains deferred, boolean partial) {
        workers.progress().report("Ordering samples", Progress.UNKNOWN);
        int[] order = soundRowsInTimeOrder();
        long[] switchTimes = scanned.scanner().sideRecords().switchTimes();
        int[] switchOrder = TimeOrder.of(switchTimes, switchTimes.length);
        int[] threadOfSample = threadsOf(order, switchOrder, switchTimes);
        int[] stacks = partial ? Arrays.copyOf(rows.stacks, rowCount) : rows.stacks;
        deferred.join(rows, stacks, tree);
        List<Site> sites = scanned.catalog().sites();
        if (!partial) {
            StackMending.apply(scanned, options.repair(), rows, order, tree, sites);
        }
        CutStacks cut =
                new CutStacks(rows, order, threadOfSample, threads.threads().size(), stacks);
        boolean[] used = usedSites(order, stacks, sites.size());
        SiteNames names = new SiteNames(scanned, sites, options);
        List<CostScope> scopes = partial ? List.of() : CostScope.of(events, rows, order);
        List<StackCensus> censuses = new ArrayList<>();
        // Repair only borrows sites from other stacks, so naming need not wait for it.
        workers.runBoth(() -> names.name(used, workers), () -> {
            if (options.repair() && cut.count() > 0) {
                cut.join(new CutStackJoiner(tree, sites), workers);
            }
            for (CostScope scope : scopes) {
                StackCensus census = new StackCensus(scanned, tree, sites);
                census.count(scope.rows(), stacks, rows);
                censuses.add(census);
            }
        });
        StackQualities qualities = new StackQualities(tree);
        StackExpansion named = new StackExpansion(tree, sites, names);
        SampleAppender samples = new SampleAppender(scanned, rows, events, order.length);
        for (int i = 0; i < order.length; i++) {
            if (i % ROWS_BETWEEN_CHECKS == 0) {
                workers.progress().throwIfCancelled();
            }
            int row = order[i];
            samples.write(row, threadOfSample[i], named.stackOf(stacks[row]), qualities.of(stacks[row], rows, row));
        }

        long until = partial && order.length > 0 ? rows.times[order[order.length - 1]] : Long.MAX_VALUE;
        ContextSwitches switches = contextSwitches(switchOrder, until);
        Profile profile = new Profile.Builder(scanned.info(), named.build(), samples.build())
                .events(events.events())
                .losses(losses())
                .threads(threads.threads())
                .binaries(reports(names.binaries()))
                .diagnostics(partial ? List.of() : diagnostics(order.length, scopes, censuses, cut, names.binaries()))
                .partial(partial)
                .build();
        profile = partial ? profile : scanned.data().notes().widen(profile);
        if (InferredSwitches.areNeeded(scanned)) {
            InferredSwitches.addTo(switches, profile);
        }
        profile = Waiting.addTo(
                CoreTypes.label(profile, scanned.data().features().coreTypes()),
                switches,
                new RecordedProcesses(scanned, rows));
        return partial ? profile : withCautions(profile);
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

    private int[] soundRowsInTimeOrder() {
        int[] order = TimeOrder.of(rows.times, rowCount);
        int kept = 0;
        for (int row : order) {
            damagedSamples += rows.events[row] == SampleRows.DAMAGED ? 1 : 0;
            if (events.indexOf(rows.events[row]) != EventTable.HIDDEN) {
                order[kept++] = row;
            }
        }
        return kept == order.length ? order : Arrays.copyOf(order, kept);
    }

    /** Meets the switches in their turn too, so that a thread's names are listed in the order in which it had them. */
    private int[] threadsOf(int[] order, int[] switchOrder, long[] switchTimes) {
        int[] indexes = new int[order.length];
        int met = 0;
        for (int i = 0; i < order.length; i++) {
            int row = order[i];
            while (met < switchOrder.length && switchTimes[switchOrder[met]] < rows.times[row]) {
                SideRecords.Switch change = scanned.scanner().sideRecords().switchAt(switchOrder[met++]);
                threads.indexOf(change.pid(), change.tid(), change.time());
            }
            indexes[i] = threads.indexOf(rows.pids[row], rows.tids[row], rows.times[row]);
        }
        return indexes;
    }

    private boolean[] usedSites(int[] order, int[] stacks, int siteCount) {
        boolean[] used = new boolean[siteCount];
        boolean[] reached = new boolean[tree.size()];
        for (int row : order) {
            for (int node = stacks[row]; node != StackTree.NONE && !reached[node]; node = tree.parent(node)) {
                reached[node] = true;
                used[Location.site(tree.location(node))] = !Location.isMarker(tree.location(node));
            }
        }
        return used;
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

    private List<Diagnostic> diagnostics(
            int sampleCount,
            List<CostScope> scopes,
            List<StackCensus> censuses,
            CutStacks cut,
            List<ResolvedBinary> binaries) {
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
        List<Diagnostic> diagnostics = RecordingDiagnostics.of(scanned, sampleCount, damagedSamples);
        diagnostics.addAll(CostScope.merge(scopes, ofScopes));
        return diagnostics;
    }
}
