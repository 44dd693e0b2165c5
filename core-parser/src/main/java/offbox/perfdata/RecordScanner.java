package offbox.perfdata;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import offbox.perfdata.simpleperf.SimpleperfData;
import org.jspecify.annotations.Nullable;

/**
 * The first pass over a recording, a batch at a time. It keeps the side records, and of the samples only how many each
 * batch has.
 */
public final class RecordScanner implements AutoCloseable {
    private static final int EVENT_UPDATE_NAME = 2;
    private static final int MOST_SAMPLES = Integer.MAX_VALUE - 16;

    /** Where a batch of a mapped file lies. */
    record Stored(ByteBuffer buffer, int start, int end) {}

    private final PerfData data;
    private final SideRecords sideRecords;
    private final SampleRecord sample;
    private final RecordBatch batch = new RecordBatch();
    private final List<StoredRecords> parts;
    private final List<StoredRecords> compressedParts = new ArrayList<>();
    private final List<Stored> storedBatches = new ArrayList<>();
    private final IntArrayList firstRows = new IntArrayList();
    private int partsDone;
    private int compressedPartsDone;
    private @Nullable CompressedRecords stream;
    private int sampleCount;
    private long lastSampleTime;
    private long earlySampleTime;
    private int unknownRecords;
    private int damagedRecords;
    private boolean compressionDamaged;
    private boolean hardwareTrace;
    private boolean counts;

    public RecordScanner(PerfData data) {
        this.data = data;
        this.sideRecords = new SideRecords(data.events(), data.features().simpleperf());
        this.sample = new SampleRecord(data.events());
        this.parts = data.openParts();
    }

    /** Scans one more batch: first those stored plainly, then the compressed ones. False at the end. */
    public boolean advance() {
        for (; partsDone < parts.size(); partsDone++) {
            if (parts.get(partsDone).next(batch)) {
                storedBatches.add(new Stored(batch.buffer, batch.start, batch.end));
                scanBatch();
                return true;
            }
        }
        for (; compressedPartsDone < compressedParts.size(); compressedPartsDone++) {
            if (stream == null) {
                stream = new CompressedRecords(
                        compressedParts.get(compressedPartsDone).fromStart());
            }
            if (stream.next(batch)) {
                scanBatch();
                return true;
            }
            compressionDamaged |= stream.isDamaged();
            close();
        }
        return false;
    }

    private void scanBatch() {
        firstRows.add(sampleCount);
        if (sampleCount > MOST_SAMPLES - RecordBatch.TARGET_SIZE) {
            throw new MalformedException("it has more than two billion samples");
        }
        boolean samplesSetTheClock = samplesSetTheClock();
        if (batch.samplesAlone > 0 && sampleCount > 0 && !samplesSetTheClock) {
            sampleCount += batch.samplesAlone;
            return;
        }
        while (batch.next()) {
            if (batch.type() != RecordType.SAMPLE) {
                scanOtherRecord();
                samplesSetTheClock = samplesSetTheClock();
                continue;
            }
            if (sampleCount++ == 0 && data.events().size() > 0 && sample.read(batch)) {
                earlySampleTime = sample.time();
            }
            if (samplesSetTheClock && sample.read(batch)) {
                lastSampleTime = sample.time() + 1;
            }
        }
    }

    private boolean samplesSetTheClock() {
        return data.events().size() > 0 && !data.events().attr(0).stampsSideRecords();
    }

    private void scanOtherRecord() {
        try {
            int type = batch.type();
            if (sideRecords.isWanted(batch)) {
                sideRecords.add(batch, record(), isTimed() ? lastSampleTime : sampleCount);
            } else if (RecordType.isOfSimpleperf(type)
                    || RecordType.holdsItsTracingData(type, batch.recordEnd - batch.record)) {
                scanSimpleperfRecord();
            } else if (type >= RecordType.ATTR && RecordType.isKnown(type)) {
                scanPerfRecord(type);
            } else if (!RecordType.isKnown(type)) {
                unknownRecords++;
            }
        } catch (MalformedException e) {
            damagedRecords++;
        }
    }

    private void scanSimpleperfRecord() {
        Bytes record = data.features().simpleperf().readRecord(record());
        if (record == null) {
            return;
        }
        if (record.i32(0) == SimpleperfData.EVENT_IDS) {
            Cursor pairs = record.cursor(RecordType.HEADER_SIZE);
            for (int left = pairs.count(pairs.u64(), 16); left > 0; left--) {
                data.events().addId(pairs.u64(), pairs.u64());
            }
        } else if (RecordType.holdsItsTracingData(record.i32(0), (int) record.size())) {
            data.features().read(Features.TRACING_DATA, record.slice(12, record.u32(8)));
        }
    }

    private void scanPerfRecord(int type) {
        // These records are kept by reference, and a compressed batch's buffer is reused.
        if (partsDone == parts.size()) {
            return;
        }
        StoredRecords part = parts.get(partsDone);
        switch (type) {
            case RecordType.ATTR -> {
                Bytes body = body(RecordType.HEADER_SIZE);
                int size = EventAttr.sizeOf(body);
                if (size > body.size()) {
                    throw new MalformedException("an event's description is cut off");
                }
                data.events().add(new EventAttr(body), body.slice(size, body.size() - size));
            }
            case RecordType.FEATURE -> data.features().read(record().u64(8), body(16));
            case RecordType.BUILD_ID -> data.features().read(Features.BUILD_IDS, record());
            case RecordType.TRACING_DATA -> data.features().read(Features.TRACING_DATA, part.attachment());
            case RecordType.EVENT_UPDATE -> {
                if (record().u64(8) == EVENT_UPDATE_NAME) {
                    data.events().rename(data.events().withId(record().u64(16)), record().string(24));
                }
            }
            case RecordType.COMPRESSED, RecordType.COMPRESSED2 -> {
                if (!compressedParts.contains(part)) {
                    compressedParts.add(part);
                }
            }
            case RecordType.STAT -> counts = true;
            case RecordType.AUXTRACE -> hardwareTrace = true;
            default -> {}
        }
    }

    private Bytes record() {
        ByteBuffer buffer = batch.buffer;
        return Bytes.of(
                buffer.slice(batch.record, batch.recordEnd - batch.record).order(buffer.order()));
    }

    private Bytes body(int offset) {
        Bytes record = record();
        return record.slice(offset, record.size() - offset);
    }

    /** Whether samples have times. If not, a sample's place in the file stands in for its time. */
    public boolean isTimed() {
        return data.events().size() == 0 || data.events().attr(0).hasTime();
    }

    /** The batches scanned so far, for the second pass. */
    public BatchQueue batches() {
        IntArrayList rows = new IntArrayList(firstRows);
        rows.add(sampleCount);
        return new BatchQueue(List.copyOf(storedBatches), List.copyOf(compressedParts), rows.toIntArray());
    }

    public double fractionDone() {
        // Unpacking takes far longer than passing over the packed bytes.
        List<StoredRecords> pass = compressedParts.isEmpty() ? parts : compressedParts;
        double size = 1;
        double done = stream == null ? 0 : stream.bytesRead();
        for (int i = 0; i < pass.size(); i++) {
            size += pass.get(i).size();
            done += compressedParts.isEmpty() || i < compressedPartsDone
                    ? pass.get(i).bytesRead()
                    : 0;
        }
        return done / size;
    }

    public SideRecords sideRecords() {
        return sideRecords;
    }

    public int sampleCount() {
        return sampleCount;
    }

    /** The time of the first sample in the file, which is one of the earliest; 0 if there is none. */
    public long earlySampleTime() {
        return earlySampleTime;
    }

    public int unknownRecords() {
        return unknownRecords;
    }

    public int damagedRecords() {
        return damagedRecords;
    }

    public long damagedBytes() {
        long bytes = 0;
        for (StoredRecords part : parts) {
            bytes += part.damagedBytes();
        }
        return bytes;
    }

    public boolean isCompressionDamaged() {
        return compressionDamaged;
    }

    /** Whether perf stat record made it. */
    public boolean hasCounts() {
        return counts;
    }

    /** Whether it holds Intel PT, CoreSight or Arm SPE data. */
    public boolean hasHardwareTrace() {
        return hardwareTrace;
    }

    @Override
    public void close() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
