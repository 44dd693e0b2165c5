package offbox.profile;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Holds the payloads of samples, each behind its length, in blocks. A payload that was added a short while ago is not
 * stored again, as a loop makes the same system call over and over.
 */
public final class PayloadPool {
    /** The place of the empty payload. */
    public static final int NONE = 0;

    private static final int OFFSET_BITS = 16;
    private static final int BLOCK_SIZE = 1 << OFFSET_BITS;
    private static final int RECENT_BITS = 10;

    private final List<byte[]> blocks = new ArrayList<>(List.of(new byte[Integer.BYTES]));

    /** Adds payloads for one thread. */
    public final class Writer {
        private final int[] recentPlaces = new int[1 << RECENT_BITS];
        private final byte[] @Nullable [] recentBlocks = new byte[recentPlaces.length][];
        private ByteBuffer block = ByteBuffer.allocate(0);
        private int blockPlace;

        /** Returns its place. */
        public int add(byte[] source, int offset, int length) {
            if (length == 0) {
                return NONE;
            }
            // Fields are words, which differ in their low bytes if at all.
            int hash = length;
            for (int at = offset; at < offset + length - 1; at += Integer.BYTES) {
                hash = 31 * hash + (source[at + 1] << Byte.SIZE) + source[at];
            }
            int slot = (hash * 0x9e3779b9) >>> (Integer.SIZE - RECENT_BITS);
            byte[] recent = recentBlocks[slot];
            int start = start(recentPlaces[slot]);
            if (recent == null
                    || !Arrays.equals(
                            recent,
                            start,
                            start + length(recent, recentPlaces[slot]),
                            source,
                            offset,
                            offset + length)) {
                recentPlaces[slot] = append(source, offset, length);
                recentBlocks[slot] = block.array();
            }
            return recentPlaces[slot];
        }

        private int append(byte[] source, int offset, int length) {
            if (Integer.BYTES + length > block.remaining()) {
                block = ByteBuffer.allocate(Math.max(BLOCK_SIZE, Integer.BYTES + length));
                blockPlace = place(block.array());
            }
            int place = blockPlace + block.position();
            block.putInt(length).put(source, offset, length);
            return place;
        }
    }

    private synchronized int place(byte[] block) {
        if (blocks.size() == 1 << (Integer.SIZE - OFFSET_BITS)) {
            throw new MalformedException("its events have more than 4 GB of fields");
        }
        blocks.add(block);
        return (blocks.size() - 1) << OFFSET_BITS;
    }

    synchronized byte[][] blocks() {
        return blocks.toArray(new byte[0][]);
    }

    static int block(int place) {
        return place >>> OFFSET_BITS;
    }

    static int start(int place) {
        return (place & (BLOCK_SIZE - 1)) + Integer.BYTES;
    }

    static int length(byte[] block, int place) {
        int at = place & (BLOCK_SIZE - 1);
        return block[at] << 24 | (block[at + 1] & 0xff) << 16 | (block[at + 2] & 0xff) << 8 | (block[at + 3] & 0xff);
    }
}
