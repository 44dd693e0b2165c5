package offbox.perfdata;

import java.nio.ByteBuffer;
import offbox.bytes.Bytes;

/** Cuts the records of a mapped file into batches, and finds its way past damage. */
final class StoredRecords {
    /** So many sound headers in a row are no accident. */
    private static final int HEADERS_TO_TRUST = 4;

    private final Bytes file;
    private final long first;
    private final long end;
    private long position;
    private long damagedBytes;
    private boolean smallRecords;
    private Bytes attachment = Bytes.EMPTY;

    StoredRecords(Bytes file, long start, long end) {
        this.file = file;
        this.first = start;
        this.position = start;
        this.end = end;
    }

    StoredRecords fromStart() {
        return new StoredRecords(file, first, end);
    }

    boolean next(RecordBatch batch) {
        while (position < end) {
            ByteBuffer window = file.window(position, 0);
            int start = Bytes.indexInWindow(position);
            long room = Math.min(end - position, RecordBatch.TARGET_SIZE + Character.MAX_VALUE);
            batch.fill(window, start, (int) Math.min(window.limit(), start + room));
            int stop = endOfOrdinaryRecords(batch);
            attachment = Bytes.EMPTY;
            if (stop > start) {
                position += stop - start;
            } else {
                stop += takeUnusualRecord();
            }
            if (stop > start) {
                batch.end = stop;
                return true;
            }
        }
        return false;
    }

    private int endOfOrdinaryRecords(RecordBatch batch) {
        if (smallRecords) {
            batch.readFromCopy();
        }
        int at = batch.start;
        int records = 0;
        boolean others = false;
        int size = -1;
        for (int last = Math.min(batch.start + RecordBatch.TARGET_SIZE - 1, batch.end - RecordType.HEADER_SIZE);
                at <= last;
                records++) {
            long header = batch.headerAt(at);
            // While the size stays, the CPU can ask for the next header before this one has come.
            if (batch.sizeIn(header) != size || batch.firstHalf(header) != RecordType.SAMPLE) {
                size = batch.sizeIn(header);
                others |= batch.firstHalf(header) != RecordType.SAMPLE;
                if (!isOrdinary(batch.firstHalf(header), size)) {
                    break;
                }
            }
            if (size > batch.end - at) {
                break;
            }
            at += size;
        }
        batch.samplesAlone = others ? 0 : records;
        // A copy pays only if all of it is used.
        smallRecords = at - batch.start >= RecordBatch.TARGET_SIZE && RecordBatch.areSmall(records, at - batch.start);
        return at;
    }

    private static boolean isOrdinary(int type, int size) {
        return size >= RecordType.HEADER_SIZE
                && (type == RecordType.SAMPLE || (RecordType.isKnown(type) && !hasAttachment(type, size)));
    }

    private static boolean hasAttachment(int type, int size) {
        return type == RecordType.AUXTRACE
                || (type == RecordType.TRACING_DATA && !RecordType.holdsItsTracingData(type, size));
    }

    /** Takes a record of an unknown type or with an attachment, and returns its size; or skips damage and returns 0. */
    private int takeUnusualRecord() {
        long next = recordAfter(position);
        if (next < 0 || (!RecordType.isKnown(file.i32(position)) && !leadsToKnownRecords(next))) {
            skipDamage();
            return 0;
        }
        int size = file.u16(position + 6);
        if (file.i32(position) == RecordType.TRACING_DATA) {
            attachment = file.slice(position + size, next - position - size);
        }
        position = next;
        return size;
    }

    /** Where the record after the one at {@code at} starts, or -1 if this one does not fit. */
    private long recordAfter(long at) {
        int size = end - at < RecordType.HEADER_SIZE ? 0 : file.u16(at + 6);
        if (size < RecordType.HEADER_SIZE || size > end - at) {
            return -1;
        }
        int type = file.i32(at);
        if (!hasAttachment(type, size)) {
            return at + size;
        }
        int lengthSize = type == RecordType.AUXTRACE ? 8 : 4;
        long attached = size < RecordType.HEADER_SIZE + lengthSize ? -1 : file.word(at + 8, lengthSize);
        return attached < 0 || attached > end - at - size ? -1 : at + size + attached;
    }

    /** Tells a newer perf's record from bytes that only look like one. */
    private boolean leadsToKnownRecords(long from) {
        long at = from;
        for (int sound = 0; sound < HEADERS_TO_TRUST && at >= 0; sound++) {
            if (at == end || (end - at >= RecordType.HEADER_SIZE && RecordType.isKnown(file.i32(at)))) {
                return true;
            }
            // Every writer's record types, simpleperf's included, fit 16 bits.
            at = end - at >= RecordType.HEADER_SIZE && file.u32(at) > 0xffff ? -1 : recordAfter(at);
        }
        return at >= 0;
    }

    private void skipDamage() {
        long at = position + 1;
        while (at < end && !startsSoundRecords(at)) {
            at++;
        }
        damagedBytes += at - position;
        position = at;
    }

    private boolean startsSoundRecords(long from) {
        long at = from;
        for (int sound = 0; sound < HEADERS_TO_TRUST && at != end; sound++) {
            if (end - at < RecordType.HEADER_SIZE || !RecordType.isKnown(file.i32(at))) {
                return false;
            }
            at = recordAfter(at);
            if (at < 0) {
                return false;
            }
        }
        return true;
    }

    /** The tracing data that follows the last batch's only record. */
    Bytes attachment() {
        return attachment;
    }

    long damagedBytes() {
        return damagedBytes;
    }

    long bytesRead() {
        return position - first;
    }

    long size() {
        return end - first;
    }
}
