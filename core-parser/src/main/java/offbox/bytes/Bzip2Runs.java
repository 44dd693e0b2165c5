package offbox.bytes;

import java.util.Arrays;
import java.util.zip.CRC32;

/** The last stage of a bzip2 block: after four equal bytes comes a count of further ones. */
final class Bzip2Runs {
    private static final int LONGEST_READ = 1 << 11;
    private static final byte[] MIRRORED = mirroredBytes();

    private final byte[] block;

    /** bzip2's CRC is the mirror image of this one, which the processor computes many times faster than a table. */
    private final CRC32 crc = new CRC32();

    private final byte[] mirror = new byte[LONGEST_READ];
    private int position;
    private int last = -1;
    private int equal;
    private int owed;

    Bzip2Runs(byte[] block) {
        this.block = block;
    }

    boolean isDone() {
        return position == block.length && owed == 0;
    }

    int checksum() {
        return Integer.reverse((int) crc.getValue());
    }

    /** May give fewer bytes than there are, even none. */
    int read(byte[] into, int offset, int length) {
        int end = offset + Math.min(length, LONGEST_READ);
        int next = offset;
        while (next < end && !isDone()) {
            next = owed > 0 ? repeat(into, next, end) : copy(into, next, end);
        }
        for (int i = offset; i < next; i++) {
            mirror[i - offset] = MIRRORED[into[i] & 0xff];
        }
        crc.update(mirror, 0, next - offset);
        return next - offset;
    }

    private int repeat(byte[] into, int start, int end) {
        int count = Math.min(owed, end - start);
        Arrays.fill(into, start, start + count, (byte) last);
        owed -= count;
        return start + count;
    }

    /** Copies up to the next count. */
    private int copy(byte[] into, int start, int end) {
        int from = position;
        int limit = Math.min(block.length, from + end - start);
        int previous = last;
        int same = equal;
        int next = start;
        while (from < limit && same < 4) {
            int value = block[from++] & 0xff;
            into[next++] = (byte) value;
            same = value == previous ? same + 1 : 1;
            previous = value;
        }
        if (same == 4 && from < block.length) {
            owed = block[from++] & 0xff;
            same = 0;
        }
        position = from;
        last = previous;
        equal = same;
        return next;
    }

    private static byte[] mirroredBytes() {
        byte[] mirrored = new byte[256];
        for (int value = 0; value < mirrored.length; value++) {
            mirrored[value] = (byte) (Integer.reverse(value) >>> 24);
        }
        return mirrored;
    }
}
