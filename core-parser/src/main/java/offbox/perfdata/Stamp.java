package offbox.perfdata;

import java.nio.ByteBuffer;

/** The thread, time and CPU with which the kernel ends every record that is no sample. It is read again and again. */
public final class Stamp {
    private static final long FIELDS =
            EventAttr.TID | EventAttr.TIME | EventAttr.ID | EventAttr.STREAM_ID | EventAttr.CPU | EventAttr.IDENTIFIER;

    private final EventList events;
    int pid;
    int tid;
    long time;
    int cpu;
    boolean timed;

    public Stamp(EventList events) {
        this.events = events;
    }

    /** False if the record is too short for its stamp. */
    boolean read(RecordBatch batch) {
        ByteBuffer buffer = batch.buffer;
        EventAttr attr = events.ofSideRecord(buffer, batch.recordEnd);
        long fields = attr.stampsSideRecords() ? attr.sampleType & FIELDS : 0;
        int at = batch.recordEnd - 8 * Long.bitCount(fields);
        pid = tid = -1;
        time = 0;
        cpu = SampleRecord.NO_CPU;
        timed = (fields & EventAttr.TIME) != 0;
        if (at < batch.record + RecordType.HEADER_SIZE) {
            return false;
        }
        if ((fields & EventAttr.TID) != 0) {
            pid = buffer.getInt(at);
            tid = buffer.getInt(at + 4);
            at += 8;
        }
        if (timed) {
            // All ones, like 0, means "from the start".
            time = Math.max(0, buffer.getLong(at));
            at += 8;
        }
        if ((fields & EventAttr.CPU) != 0) {
            cpu = buffer.getInt(at + 8 * Long.bitCount(fields & (EventAttr.ID | EventAttr.STREAM_ID)));
        }
        return true;
    }
}
