package offbox.collect.shell;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import offbox.bytes.BulkStream;

/**
 * Cuts a shell's output into one reply for each request. A reply is any bytes, then a marker, then three digits of exit
 * status. The stream seems to end at the marker until {@link #finish} moves on.
 */
final class Replies extends BulkStream {
    private static final int STATUS_DIGITS = 3;

    private final InputStream source;
    private final byte[] marker;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;

    Replies(InputStream source, String marker) {
        this.source = source;
        this.marker = marker.getBytes(US_ASCII);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        // Each reply ends in a marker, so these bytes are sure to come.
        fill(marker.length + STATUS_DIGITS);
        int most = Math.min(length, limit - position - marker.length + 1);
        int count = 0;
        while (count < most && !markerAt(position + count)) {
            count++;
        }
        System.arraycopy(buffer, position, into, offset, count);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    /** Passes over the rest of this reply, and returns its exit status. */
    int finish() throws IOException {
        transferTo(OutputStream.nullOutputStream());
        position += marker.length + STATUS_DIGITS;
        return Integer.parseInt(new String(buffer, position - STATUS_DIGITS, STATUS_DIGITS, US_ASCII));
    }

    private boolean markerAt(int at) {
        return buffer[at] == marker[0] && Arrays.equals(buffer, at, at + marker.length, marker, 0, marker.length);
    }

    private void fill(int least) throws IOException {
        if (limit - position >= least) {
            return;
        }
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        while (limit < least) {
            int count = source.read(buffer, limit, buffer.length - limit);
            if (count < 0) {
                throw new EOFException("the connection ended");
            }
            limit += count;
        }
    }
}
