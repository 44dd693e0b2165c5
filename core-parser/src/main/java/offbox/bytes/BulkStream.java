package offbox.bytes;

import java.io.IOException;
import java.io.InputStream;

/** A stream that produces its bytes in runs, and so only has to say how a run is read. */
public abstract class BulkStream extends InputStream {
    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public abstract int read(byte[] into, int offset, int length) throws IOException;
}
