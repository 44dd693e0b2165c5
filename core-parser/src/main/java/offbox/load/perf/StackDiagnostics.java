package offbox.load.perf;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Diagnostic.Severity;
import offbox.diagnostics.Diagnostic.Topic;
import offbox.diagnostics.Wording;
import offbox.perfdata.EventList;
import offbox.profile.RecordingInfo.CallGraph;

/** Why stacks are missing or incomplete, and how to record whole ones. */
final class StackDiagnostics {
    private static final int LARGEST_COPY = 65_528;
    private static final int COPY_STEP = 4096;
    private static final int MOST_NAMED = 3;
    /** Rarer trouble is told, but not as a warning: a few samples always fall into an exec or a prologue. */
    private static final double WORTH_A_WARNING = 0.02;

    private final List<Diagnostic> found = new ArrayList<>();
    private final double samples;

    private StackDiagnostics(long samples) {
        this.samples = (double) samples;
    }

    static List<Diagnostic> of(ScanResult scanned, StackCensus census, CutStacks cut, List<StackCensus.Blame> blames) {
        StackDiagnostics diagnostics = new StackDiagnostics(census.samples());
        CallGraph callGraph = scanned.info().callGraph();
        if (callGraph == CallGraph.NONE) {
            diagnostics.add(
                    1,
                    "The recording has no call graphs, so each sample shows only the function that was running.",
                    "Record with --call-graph dwarf.");
        } else if (callGraph == CallGraph.DWARF && scanned.catalog().architecture() == null) {
            String arch = scanned.info().arch();
            diagnostics.add(
                    1,
                    (arch == null
                                    ? "The recording does not say what machine it is from"
                                    : "Offbox cannot unwind " + arch + " code")
                            + ", so no sample has user callers.",
                    "Build with -fno-omit-frame-pointer and record with -g.");
        }
        diagnostics.checkCut(scanned.data().events(), cut);
        diagnostics.checkBlames(blames, callGraph);
        diagnostics.count(
                census.chainsAtLimit(),
                " of stacks are deeper than the kernel walks, and hang under [incomplete].",
                "Raise kernel.perf_event_max_stack with sysctl before you record.");
        diagnostics.count(
                census.onSignalStacks(),
                " of stacks are in handlers on an alternate signal stack, beyond which perf copied nothing; they hang under [incomplete].",
                "Build with -fno-omit-frame-pointer and record with -g.");
        if (census.unmapped() >= WORTH_A_WARNING * census.samples()) {
            diagnostics.count(
                    census.unmapped(),
                    " of stacks pass through code whose mapping was lost or never recorded, which shows as [unknown].",
                    "Record as root, and with a larger buffer (-m 16M) if records were lost; with --overwrite, attach with -p and add --tail-synthesize. A virtual machine's code cannot be named.");
        }
        return diagnostics.found;
    }

    private void checkCut(EventList events, CutStacks cut) {
        if (cut.count() == 0) {
            return;
        }
        int copy = 0;
        for (int event = 0; event < events.size(); event++) {
            copy = Math.max(copy, events.attr(event).stackCopySize());
        }
        double left = (cut.count() - cut.joinedCount()) / samples;
        String outcome = cut.joinedCount() == 0
                ? ", and hang under [incomplete]."
                : "; other samples completed "
                        + (left == 0
                                ? "them all."
                                : Wording.percent(cut.joinedCount() / samples) + ", and " + Wording.percent(left)
                                        + " hang under [incomplete].");
        long lacking = cut.bytesLacking();
        long needed = lacking == 0 ? LARGEST_COPY : Math.floorDiv(copy + lacking + COPY_STEP, COPY_STEP) * COPY_STEP;
        String byFramePointers = "build with -fno-omit-frame-pointer and record with -g.";
        String remedy = copy >= LARGEST_COPY
                ? "perf copies no more than that; " + byFramePointers
                : "Record with --call-graph dwarf," + Math.min(needed, LARGEST_COPY)
                        + (needed > LARGEST_COPY ? ", the most that perf copies, or " + byFramePointers : ".");
        add(
                cut.count() / samples,
                Wording.percent(cut.count() / samples) + " of stacks are deeper than the " + Wording.count(copy, "byte")
                        + " that perf copied" + outcome,
                remedy);
    }

    private void checkBlames(List<StackCensus.Blame> blames, CallGraph callGraph) {
        if (blames.isEmpty()) {
            return;
        }
        long stacks = 0;
        List<String> names = new ArrayList<>();
        for (StackCensus.Blame blame : blames) {
            stacks += blame.stacks();
            if (names.size() < MOST_NAMED) {
                names.add(blame.binary().recorded().name());
            }
        }
        double share = stacks / samples;
        String where = " (in " + String.join(", ", names) + (blames.size() > names.size() ? " and others)" : ")");
        if (callGraph == CallGraph.FRAME_POINTER) {
            add(
                    share,
                    Wording.percent(share) + " of stacks pass through code without a frame pointer" + where
                            + ", so some of their callers are missing.",
                    "Record with --call-graph dwarf, or build that code with -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer.");
        } else {
            add(
                    share,
                    Wording.percent(share) + " of stacks stop at code that no unwind table leads out of" + where
                            + ", and hang under [incomplete].",
                    "Build that code with -fasynchronous-unwind-tables, or add its debug file with --symbols; if it keeps frame pointers, record with -g.");
        }
    }

    private void count(long stacks, String afterShare, String remedy) {
        if (stacks > 0) {
            add(stacks / samples, Wording.percent(stacks / samples) + afterShare, remedy);
        }
    }

    private void add(double share, String message, String remedy) {
        found.add(new Diagnostic(
                share >= WORTH_A_WARNING ? Severity.WARNING : Severity.INFO, Topic.STACKS, message, remedy));
    }
}
