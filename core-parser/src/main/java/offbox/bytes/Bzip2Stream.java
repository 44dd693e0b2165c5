package offbox.bytes;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import offbox.bytes.Bzip2Pieces.Piece;
import org.jspecify.annotations.Nullable;

/**
 * Decodes bzip2, a block on each core, concatenated streams too. {@code perf archive} always writes it, and Commons
 * Compress takes three times as long as the native tool in a JVM that has just started.
 */
final class Bzip2Stream extends BulkStream {
    private static final int MOST_THREADS = 16;

    /** By chance a block holds a false mark once in some hundred million. */
    private static final int MOST_FALSE_MARKS = 4;

    private record Pending(Piece piece, FutureTask<byte[]> decoded) {}

    private final InputStream in;
    private final Bzip2Pieces pieces;
    private final Queue<Pending> pending = new ArrayDeque<>();
    private final Queue<int[]> idleTables = new ConcurrentLinkedQueue<>();
    private final int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
    private @Nullable Bzip2Runs runs;
    private int blockChecksum;
    private int streamChecksum;
    private boolean streamEnded;

    Bzip2Stream(InputStream in) {
        this.in = in;
        this.pieces = new Bzip2Pieces(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = 0;
        while (count == 0 && length > 0) {
            if (runs == null || runs.isDone()) {
                runs = nextBlock(runs == null);
            }
            if (runs == null) {
                return -1;
            }
            count = runs.read(into, offset, length);
            if (runs.isDone() && runs.checksum() != blockChecksum) {
                throw new IOException("a checksum of its bzip2 data is wrong");
            }
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** The first block is decoded alone: it may be all that the caller wants, and the JIT needs a core meanwhile. */
    private @Nullable Bzip2Runs nextBlock(boolean first) throws IOException {
        for (Pending next = take(first); next != null; next = take(first)) {
            Piece piece = next.piece();
            streamEnded = piece.endsStream;
            if (!streamEnded) {
                blockChecksum = piece.checksum();
                streamChecksum = Integer.rotateLeft(streamChecksum, 1) ^ blockChecksum;
                return new Bzip2Runs(await(next));
            }
            if (piece.endBit - piece.firstBit < Bzip2Pieces.MARK_BITS + Integer.SIZE) {
                throw new EOFException("its bzip2 data is cut off");
            }
            if (piece.checksum() != streamChecksum) {
                throw new IOException("a block of its bzip2 data is missing");
            }
            streamChecksum = 0;
        }
        if (!streamEnded) {
            throw new EOFException("its bzip2 data is cut off");
        }
        return null;
    }

    private @Nullable Pending take(boolean alone) throws IOException {
        while (pending.size() <= (alone ? 0 : threads)) {
            Piece piece = pieces.next();
            if (piece == null) {
                break;
            }
            FutureTask<byte[]> task = new FutureTask<>(new Decoding(piece));
            // A thread for each block: starting one is a thousandth of the work, and there is no pool to shut down.
            if (!piece.endsStream && !alone) {
                Thread thread = new Thread(task, "offbox-bzip2");
                thread.setDaemon(true);
                thread.start();
            }
            pending.add(new Pending(piece, task));
        }
        return pending.poll();
    }

    private byte[] await(Pending block) throws IOException {
        try {
            // Does nothing if a thread has begun it.
            block.decoded().run();
            return block.decoded().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof EOFException) {
                return decodeAcrossFalseMarks(block.piece());
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw new IllegalStateException(e);
        }
    }

    private byte[] decodeAcrossFalseMarks(Piece start) throws IOException {
        Piece joined = start;
        for (int marks = 0; marks < MOST_FALSE_MARKS; marks++) {
            Pending next = take(true);
            if (next == null) {
                throw new EOFException("its bzip2 data is cut off");
            }
            joined = joined.followedBy(next.piece());
            try {
                return new Decoding(joined).call();
            } catch (EOFException stillShort) {
                // There is another false mark.
            }
        }
        throw Bzip2Block.damaged();
    }

    private final class Decoding implements Callable<byte[]> {
        private final Piece piece;

        Decoding(Piece piece) {
            this.piece = piece;
        }

        @Override
        public byte[] call() throws IOException {
            int[] idle = idleTables.poll();
            int[] table = idle != null ? idle : new int[Bzip2Block.LARGEST];
            try {
                return new Bzip2Block(piece, table).decode();
            } finally {
                idleTables.add(table);
            }
        }
    }
}
