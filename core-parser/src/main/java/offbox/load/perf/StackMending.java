package offbox.load.perf;

import java.util.List;
import offbox.load.rows.ChainLimit;
import offbox.load.rows.JavaChains;
import offbox.load.rows.ReturnProbes;
import offbox.load.rows.SampleRows;
import offbox.profile.RecordingInfo;
import offbox.unwind.Site;
import offbox.unwind.tree.StackTree;

/** Mends what no sample can by itself. It changes the rows, so it is done once, when all have been read. */
final class StackMending {
    private StackMending() {}

    static void apply(ScanResult scanned, boolean repair, SampleRows rows, StackTree tree, List<Site> sites) {
        ChainLimit.markCutChains(rows, rows.stacks, tree, sites.size());
        if (repair) {
            new ReturnProbes(rows, rows.stacks, tree, sites)
                    .restoreCallers(scanned.data().events());
        }
        if (scanned.catalog().hasJvm() && scanned.info().callGraph() == RecordingInfo.CallGraph.FRAME_POINTER) {
            new JavaChains(tree, sites).markSkippedCallers(rows, rows.stacks);
        }
    }
}
