package offbox.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.jspecify.annotations.Nullable;

/** Commons Compress's reader with limits on names and headers. It also tells damage, and a cut, from the archive's end. */
final class TarEntries extends TarArchiveInputStream {
    static final int BLOCK = TarConstants.DEFAULT_RCDSIZE;

    private static final int LONGEST_EXTENSION = 1 << 20;
    private static final int MOST_EXTENSIONS = 8;

    private int headers;

    TarEntries(InputStream in) {
        super(in, BLOCK, UTF_8.name());
    }

    /** Whether a tar starts with these bytes. An empty one is all zeros. */
    static boolean isTar(byte[] start) {
        return start.length == BLOCK && (Arrays.equals(start, new byte[BLOCK]) || checksumHolds(start));
    }

    private static boolean checksumHolds(byte[] header) {
        try {
            return TarUtils.verifyCheckSum(header);
        } catch (IllegalArgumentException notOctal) {
            return false;
        }
    }

    /** Null at the end. */
    @Nullable
    TarArchiveEntry next() throws IOException {
        headers = 0;
        try {
            return getNextEntry();
        } catch (IllegalArgumentException e) {
            throw new IOException("the header of an entry is damaged", e);
        }
    }

    @Override
    protected byte @Nullable [] readRecord() throws IOException {
        byte[] header = super.readRecord();
        if (isAtEOF()) {
            return header;
        }
        if (header == null) {
            throw new EOFException();
        }
        if (!isTar(header)) {
            throw new IOException("the header of an entry is damaged");
        }
        if (headers++ > MOST_EXTENSIONS) {
            throw new IOException("an entry has too many headers");
        }
        return header;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        TarArchiveEntry entry = getCurrentEntry();
        boolean extension = entry != null
                && (entry.isGNULongNameEntry()
                        || entry.isGNULongLinkEntry()
                        || entry.isPaxHeader()
                        || entry.isGlobalPaxHeader());
        if (entry != null && extension && entry.getSize() > LONGEST_EXTENSION) {
            throw new IOException("an entry has a name or header of " + entry.getSize() + " bytes");
        }
        return super.read(into, offset, length);
    }
}
