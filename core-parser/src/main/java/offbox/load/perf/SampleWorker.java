package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Writer;
import offbox.load.rows.DeferredChains;
import offbox.load.rows.SampleRows;
import offbox.load.waiting.ArgumentCapture;
import offbox.perfdata.EventAttr;
import offbox.perfdata.EventList;
import offbox.perfdata.RecordBatch;
import offbox.perfdata.RecordType;
import offbox.perfdata.SampleRecord;
import offbox.perfdata.Stamp;
import offbox.profile.PayloadPool;
import offbox.profile.StackQuality;
import offbox.tasks.HashCache;
import offbox.unwind.PostponedChains;
import offbox.unwind.RawStack;
import offbox.unwind.StackReader;
import offbox.unwind.StackStore;
import offbox.unwind.tree.StackTree;
import org.jspecify.annotations.Nullable;

/** One thread's share of the second pass: it fills the rows of the batches that it is given. */
final class SampleWorker {
    /** Marks an off-CPU sample as one wait with a real time, not a total. */
    private static final byte[] SINGLE_WAIT = {1};

    private static final int RECENT_PAYLOADS = 1 << 9;

    final RecordBatch batch = new RecordBatch();
    final StackTree tree;
    private final SampleRows rows;
    private final EventList events;
    private final boolean[] offCpuEvents;
    private final boolean timed;
    private final SampleRecord sample;
    private final Stamp stamp;
    private final ArgumentCapture arguments;
    private @Nullable StackReader stacks;
    private @Nullable PostponedChains postponed;

    /** For each postponed chain, its sample's row and its position in the batch. */
    private final int[] postponedRows = new int[PostponedChains.MOST];

    private final int[] postponedRecords = new int[PostponedChains.MOST];
    private final DeferredChains deferred = new DeferredChains();
    /** The starts and ends of the runs of rows whose stacks are still nodes of this worker's own tree. */
    private final IntArrayList ownRows = new IntArrayList();

    private final IntArrayList sharedIds = new IntArrayList();
    private final PayloadPool.Writer payloads;
    private final HashCache recentPayloads = new HashCache(RECENT_PAYLOADS, RECENT_PAYLOADS);
    private byte[] payload = new byte[256];

    SampleWorker(SampleRows rows, ScanResult scanned, StackStore store, boolean withStacks, boolean repair) {
        tree = store.tree;
        payloads = rows.payloads.new Writer();
        this.rows = rows;
        this.events = scanned.data().events();
        this.timed = scanned.scanner().isTimed();
        this.sample = new SampleRecord(events);
        this.stamp = new Stamp(events);
        this.arguments = ProcessMemory.capture(scanned, rows);
        this.stacks = withStacks ? new StackReader(sample, scanned.history(), scanned.catalog(), store, repair) : null;
        this.offCpuEvents = new boolean[events.size()];
        for (int event = 0; event < offCpuEvents.length; event++) {
            offCpuEvents[event] = events.isOffCpu(event);
        }
    }

    void readBatch() {
        int row = batch.firstRow();
        ownRows.add(row);
        batch.prefetch();
        arguments.forgetPending();
        while (batch.next()) {
            int type = batch.type();
            if (type == RecordType.SAMPLE) {
                readSample(row++);
            } else if (type == RecordType.CALLCHAIN_DEFERRED
                    && stacks != null
                    && sample.readDeferredChain(batch, stamp)) {
                int node = sample.chainLength() == 0 ? StackTree.NONE : stacks.readDeferredPart(sample.time());
                deferred.addUserPart(sample.tid(), sample.ip(), node);
            }
        }
        readPostponed();
        ownRows.add(row);
    }

    private boolean readRecord() {
        return sample.read(batch) && (!offCpuEvents[sample.event()] || sample.readOffCpuFields());
    }

    private void readSample(int row) {
        rows.stacks[row] = StackTree.NONE;
        if (!readRecord()) {
            rows.events[row] = SampleRows.DAMAGED;
            return;
        }
        long time = !timed ? row : sample.time() < 0 ? SampleRows.TIMELESS : sample.time();
        rows.times[row] = time;
        rows.pids[row] = sample.pid();
        rows.tids[row] = sample.tid();
        rows.cpus[row] = (short) sample.cpu();
        rows.events[row] = (short) sample.event();
        rows.setPeriod(row, sample.period());
        rows.accesses.keep(row, sample);
        if (sample.attr().isTracepoint() && !sample.attr().hasCounterValues()) {
            keepTracepoint(row);
        } else {
            keepPayload(row, sample.attr());
        }
        arguments.take(sample);
        StackReader stacks = this.stacks;
        if (stacks == null) {
            rows.setOutcome(row, StackQuality.RECORDED, RawStack.End.RECORDED);
        } else {
            readStack(stacks, row, time);
        }
    }

    private void readStack(StackReader reader, int row, long time) {
        RawStack known = reader.recall(time);
        if (known != null) {
            keepStack(row, known);
            rows.stacks[row] = known.callers();
        } else if (reader.shouldPostpone()) {
            postpone(reader, row);
        } else {
            keepStack(row, reader.read(time));
            rows.stacks[row] = reader.addToTree();
        }
    }

    private void postpone(StackReader reader, int row) {
        PostponedChains chains = postponed != null ? postponed : new PostponedChains(reader);
        postponed = chains;
        postponedRows[chains.count()] = row;
        postponedRecords[chains.count()] = batch.position();
        chains.add();
        if (chains.count() == PostponedChains.MOST) {
            int position = batch.position();
            readPostponed();
            batch.returnTo(position);
        }
    }

    /** Leaves the batch at any of them. */
    private void readPostponed() {
        PostponedChains chains = postponed;
        if (chains == null || chains.count() == 0) {
            return;
        }
        int count = chains.count();
        chains.findParts();
        for (int index = 0; index < count; index++) {
            if (chains.needsSample(index)) {
                batch.returnTo(postponedRecords[index]);
                readRecord();
            }
            keepStack(postponedRows[index], chains.read(index, rows.times[postponedRows[index]]));
        }
        int[] nodes = chains.addToTree();
        for (int index = 0; index < count; index++) {
            rows.stacks[postponedRows[index]] = nodes[index];
        }
    }

    private void keepStack(int row, RawStack stack) {
        rows.setOutcome(row, stack.isUnwound() ? StackQuality.COMPLETE : StackQuality.RECORDED, stack.end());
        rows.setChainLength(row, stack.chainLength());
        if (stack.isUnwound()) {
            rows.rootAddresses[row] = stack.rootAddress();
            rows.overshoots[row] = (short) Math.min(stack.overshoot(), Character.MAX_VALUE);
        } else if (stack.isDeferred()) {
            deferred.addSample(row, stack.deferredCookie());
        }
    }

    /** A loop makes the same call over and over, whose fields are then neither copied nor compared. */
    private void keepTracepoint(int row) {
        long hash = sample.rawHash();
        long known = recentPayloads.get(hash);
        if (known != HashCache.NONE) {
            rows.payloadPlaces[row] = (int) known;
            return;
        }
        keepPayload(row, sample.attr());
        if (hash != 0) {
            recentPayloads.put(hash, rows.payloadPlaces[row]);
        }
    }

    /** A group's counter values, if any, and then the event's own fields. */
    private void keepPayload(int row, EventAttr attr) {
        int counters = attr.hasCounterValues() ? sample.countersSize() : 0;
        int fields = attr.isTracepoint() ? sample.rawSize() : SampleRows.hasFaultAddress(attr) ? Long.BYTES : 0;
        if (counters + fields == 0) {
            if (offCpuEvents[sample.event()]
                    && !attr.isClock()
                    && !attr.isTracepoint()
                    && rows.times[row] != SampleRows.TIMELESS) {
                rows.payloadPlaces[row] = payloads.add(SINGLE_WAIT, 0, 1);
            }
            return;
        }
        if (counters + fields > payload.length) {
            payload = new byte[counters + fields];
        }
        if (counters > 0) {
            batch.get(sample.countersOffset(), payload, 0, counters);
        }
        if (fields > 0) {
            batch.get(attr.isTracepoint() ? sample.rawOffset() : sample.addressOffset(), payload, counters, fields);
        }
        rows.payloadPlaces[row] = payloads.add(payload, 0, counters + fields);
    }

    /** After the last batch. Its caches are large, and make room for merging the trees. */
    void stopReading() {
        stacks = null;
        postponed = null;
    }

    /** Makes what this worker has read since the last call speak of the shared tree, which may be its own. */
    void handOver(StackTree shared, DeferredChains allDeferred) {
        boolean own = shared == tree;
        if (!own) {
            shared.absorb(tree, sharedIds);
            for (int run = 0; run < ownRows.size(); run += 2) {
                for (int row = ownRows.getInt(run); row < ownRows.getInt(run + 1); row++) {
                    rows.stacks[row] = sharedId(rows.stacks[row]);
                }
            }
        }
        ownRows.clear();
        deferred.moveTo(allDeferred, node -> own ? node : sharedId(node));
    }

    private int sharedId(int node) {
        return node == StackTree.NONE ? node : sharedIds.getInt(node);
    }
}
