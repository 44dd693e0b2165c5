package offbox.perfdata;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;

/**
 * Streams the records that perf record -z packs into a file's compressed records. Their payloads form one zstd frame
 * that is never closed, and an inner record may span any number of them.
 */
final class CompressedRecords implements AutoCloseable {
    private static final int LARGEST_RECORD = 1 << 16;

    private final StoredRecords outer;
    private final RecordBatch outerBatch = new RecordBatch();
    private final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
    private final ByteBuffer input = ByteBuffer.allocateDirect(LARGEST_RECORD).limit(0);
    private final byte[] leftover = new byte[LARGEST_RECORD];
    private int leftoverSize;
    private boolean damaged;

    CompressedRecords(StoredRecords outer) {
        this.outer = outer;
    }

    boolean next(RecordBatch batch) {
        if (damaged) {
            return false;
        }
        ByteBuffer output = batch.ownBuffer().clear().put(leftover, 0, leftoverSize);
        decompressInto(output);
        output.order(outerBatch.buffer.order());
        int end = endOfWholeRecords(output, output.position());
        leftoverSize = damaged ? 0 : output.position() - end;
        output.get(end, leftover, 0, leftoverSize);
        batch.fill(output, 0, end);
        return end > 0;
    }

    private void decompressInto(ByteBuffer output) {
        try {
            do {
                zstd.decompressDirectByteBufferStream(output, input);
            } while (output.hasRemaining() && (input.hasRemaining() || readPayload()));
        } catch (ZstdException e) {
            damaged = true;
        }
    }

    private boolean readPayload() {
        while (outerBatch.next() || (outer.next(outerBatch) && outerBatch.next())) {
            int type = outerBatch.type();
            int start = outerBatch.record + RecordType.HEADER_SIZE;
            long length = (long) outerBatch.recordEnd - start;
            if (type == RecordType.COMPRESSED2 && length >= 8) {
                // Padding follows the payload, and must not reach the decoder.
                length = Math.min(length - 8, outerBatch.buffer.getLong(start) & Long.MAX_VALUE);
                start += 8;
            } else if (type != RecordType.COMPRESSED) {
                continue;
            }
            input.clear().put(0, outerBatch.buffer, start, (int) length).limit((int) length);
            return true;
        }
        return false;
    }

    private int endOfWholeRecords(ByteBuffer output, int limit) {
        int at = 0;
        while (limit - at >= RecordType.HEADER_SIZE) {
            int size = output.getChar(at + 6);
            if (size < RecordType.HEADER_SIZE) {
                damaged = true;
            }
            if (size < RecordType.HEADER_SIZE || size > limit - at) {
                break;
            }
            at += size;
        }
        return at;
    }

    /** Whether the stream broke off, once {@link #next} has returned false. */
    boolean isDamaged() {
        return damaged || leftoverSize > 0;
    }

    long bytesRead() {
        return outer.bytesRead();
    }

    @Override
    public void close() {
        zstd.close();
    }
}
