package offbox.load.perf;

import java.util.function.BooleanSupplier;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.load.rows.DeferredChains;
import offbox.load.rows.SampleRows;
import offbox.perfdata.BatchQueue;
import offbox.perfdata.EventAttr;
import offbox.perfdata.EventList;
import offbox.profile.Profile;
import offbox.unwind.StackStore;
import offbox.unwind.tree.StackTree;

/** The second pass over a recording: unwinds its samples on all cores. It can pause to show what it has so far. */
final class SamplePass implements AutoCloseable {
    /** Below this, starting another thread and merging its stacks costs more than it saves. */
    private static final int ROWS_PER_WORKER = 2000;

    private final ScanResult scanned;
    private final LoadOptions options;
    private final Workers workers;
    private final BatchQueue batches;
    private final SampleRows rows;
    private SampleWorker[] readers;
    private final DeferredChains deferred = new DeferredChains();

    SamplePass(ScanResult scanned, LoadOptions options, Workers workers) {
        this.scanned = scanned;
        this.options = options;
        this.workers = workers;
        batches = scanned.scanner().batches();
        rows = new SampleRows(batches.rowCount(), scanned.data().events());
        readers = new SampleWorker[Math.min(workers.count(), 1 + batches.rowCount() / ROWS_PER_WORKER)];
        boolean withStacks = options.detail().includes(LoadOptions.Detail.FUNCTIONS);
        StackStore shared = hasOnlyChains(scanned.data().events()) ? new StackStore(1) : null;
        for (int i = 0; i < readers.length; i++) {
            StackStore store = shared != null ? shared : new StackStore(readers.length);
            readers[i] = new SampleWorker(rows, scanned, store, withStacks, options.repair());
        }
    }

    /** Chains go into the tree in groups, so threads can take turns at one tree. Other stacks would make them queue. */
    private static boolean hasOnlyChains(EventList events) {
        for (int event = 0; event < events.size(); event++) {
            EventAttr attr = events.attr(event);
            if (!attr.isDummy() && (attr.hasStackCopy() || !attr.hasChain())) {
                return false;
            }
        }
        return true;
    }

    /** Reads on until the end, or until it is time to {@code pause}. */
    void read(BooleanSupplier pause) {
        workers.run(readers.length, index -> {
            SampleWorker reader = readers[index];
            while (batches.take(reader.batch)) {
                reader.readBatch();
                workers.progress().throwIfCancelled();
                workers.progress().report("Unwinding stacks", batches.rowsTaken() / (batches.rowCount() + 1.0));
                if (pause.getAsBoolean()) {
                    break;
                }
            }
        });
    }

    int samplesRead() {
        return batches.rowsTaken();
    }

    boolean isDone() {
        return batches.isEmpty();
    }

    /** The profile of the samples that have been read. After the whole one, the pass is over. */
    Profile profile(Maturity maturity) {
        boolean partial = maturity != Maturity.WHOLE;
        StackTree tree = readers[0].tree;
        for (int i = 0; !partial && i < readers.length; i++) {
            readers[i].stopReading();
        }
        ProfileAssembler assembler =
                new ProfileAssembler(scanned, options, workers, partial ? rows.twin() : rows, tree, maturity);
        int rowCount = batches.rowsTaken();
        workers.runBoth(() -> mergeInto(tree), () -> assembler.order(rowCount));
        if (!partial) {
            readers = new SampleWorker[0];
        }
        return assembler.build(rowCount, deferred);
    }

    private void mergeInto(StackTree tree) {
        for (SampleWorker reader : readers) {
            reader.handOver(tree, deferred);
        }
    }

    @Override
    public void close() {
        batches.close();
    }
}
