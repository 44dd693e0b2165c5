package offbox.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import offbox.bytes.BulkStream;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Reads ustar, GNU and pax archives; as a stream, it gives the content of the current entry. Commons Compress is not
 * used because loading it takes longer than unpacking a small archive, and it reads long names without a limit.
 */
final class TarReader extends BulkStream {
    static final int BLOCK = 512;

    private static final int LONGEST_EXTENSION = 1 << 20;
    private static final int MOST_EXTENSIONS = 8;

    enum Type {
        FILE,
        HARD_LINK,
        SYMBOLIC_LINK,
        OTHER
    }

    /** @param overhead the bytes of the entry's headers */
    record Entry(Type type, String name, String link, long size, long overhead) {}

    private final InputStream in;
    private long unread;
    private int padding;

    TarReader(InputStream in) {
        this.in = in;
    }

    /** Whether a tar starts with these bytes. An empty one is all zeros. */
    static boolean isTar(byte[] start) {
        return start.length == BLOCK && (isEnd(start) || checksumHolds(start));
    }

    /** The next entry, or null at the end. */
    @Nullable
    Entry next() throws IOException {
        Overrides overrides = new Overrides();
        long overhead = 0;
        for (int extensions = 0; extensions <= MOST_EXTENSIONS; extensions++) {
            byte[] header = nextHeader();
            if (header == null) {
                return null;
            }
            overhead += BLOCK;
            char flag = (char) header[156];
            long size = number(header, 124, 12);
            if ("LKxg".indexOf(flag) < 0) {
                return entry(header, flag, overrides.size < 0 ? size : overrides.size, overrides, overhead);
            }
            if (size > LONGEST_EXTENSION) {
                throw new IOException("an entry has a name or header of " + size + " bytes");
            }
            begin(size);
            overrides.read(flag, readNBytes((int) size));
            overhead += size;
        }
        throw new IOException("an entry has too many headers");
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || unread == 0) {
            return length == 0 ? 0 : -1;
        }
        int count = in.read(into, offset, (int) Math.min(length, unread));
        if (count < 0) {
            throw new EOFException();
        }
        unread -= count;
        return count;
    }

    private byte @Nullable [] nextHeader() throws IOException {
        skipNBytes(unread);
        in.readNBytes(padding);
        byte[] header = in.readNBytes(BLOCK);
        if (header.length < BLOCK) {
            throw new EOFException();
        }
        if (isEnd(header)) {
            return null;
        }
        if (!checksumHolds(header)) {
            throw new IOException("the header of an entry is damaged");
        }
        return header;
    }

    private Entry entry(byte[] header, char flag, long size, Overrides overrides, long overhead) {
        Bytes fields = Bytes.of(header);
        String name = fields.string(0, 100);
        if (fields.string(257, 6).equals("ustar") && header[345] != 0) {
            name = fields.string(345, 155) + "/" + name;
        }
        Type type = Type.OTHER;
        if (flag == '1' || flag == '2') {
            type = flag == '1' ? Type.HARD_LINK : Type.SYMBOLIC_LINK;
        } else if ((flag == '0' || flag == 0 || flag == '7') && !overrides.sparse) {
            type = Type.FILE;
        }
        begin(flag >= '1' && flag <= '6' ? 0 : size);
        return new Entry(
                type,
                overrides.name == null ? name : overrides.name,
                overrides.link == null ? fields.string(157, 100) : overrides.link,
                unread,
                overhead);
    }

    private void begin(long size) {
        unread = size;
        padding = (int) (-size & (BLOCK - 1));
    }

    private static boolean isEnd(byte[] header) {
        return Arrays.equals(header, new byte[BLOCK]);
    }

    private static boolean checksumHolds(byte[] header) {
        long sum = 0;
        for (int i = 0; i < BLOCK; i++) {
            sum += i >= 148 && i < 156 ? ' ' : header[i] & 0xff;
        }
        return sum == number(header, 148, 8);
    }

    /** Octal, or base 256 after a first byte of 0x80. A value too large for a long becomes the largest. */
    private static long number(byte[] header, int offset, int length) {
        boolean binary = header[offset] < 0;
        long value = binary ? header[offset] & 0x7f : 0;
        for (int i = binary ? offset + 1 : offset; i < offset + length; i++) {
            if (value >= 1L << 55) {
                return Long.MAX_VALUE;
            }
            if (binary) {
                value = (value << 8) | (header[i] & 0xff);
            } else if (header[i] >= '0' && header[i] <= '7') {
                value = value * 8 + header[i] - '0';
            } else if (header[i] != ' ' || value != 0) {
                break;
            }
        }
        return value;
    }

    /** What extension headers say about the entry after them. */
    private static final class Overrides {
        @Nullable
        String name;

        @Nullable
        String link;

        long size = -1;
        boolean sparse;

        void read(char flag, byte[] content) throws IOException {
            if (flag == 'L') {
                name = Bytes.of(content).string(0);
            } else if (flag == 'K') {
                link = Bytes.of(content).string(0);
            } else if (flag == 'x') {
                try {
                    readPax(new String(content, ISO_8859_1));
                } catch (NumberFormatException | IndexOutOfBoundsException e) {
                    throw new IOException("the extended header of an entry is damaged", e);
                }
            }
        }

        /** Records of the form "LENGTH key=value\n", where the length counts the record's bytes. */
        private void readPax(String records) {
            for (int start = 0; start < records.length() && records.charAt(start) != 0; ) {
                int space = records.indexOf(' ', start);
                int end = start + Integer.parseInt(records.substring(start, space));
                String setting =
                        new String(records.substring(space + 1, end - 1).getBytes(ISO_8859_1), UTF_8);
                String value = setting.substring(setting.indexOf('=') + 1);
                if (setting.startsWith("path=")) {
                    name = value;
                } else if (setting.startsWith("linkpath=")) {
                    link = value;
                } else if (setting.startsWith("size=")) {
                    size = Long.parseLong(value);
                }
                sparse |= setting.startsWith("GNU.sparse.");
                start = end;
            }
        }
    }
}
