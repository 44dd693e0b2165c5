package offbox.load.imported;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.text.TextInput;

/** The lines of a text file as UTF-8 bytes in one buffer, so that nothing is allocated for a line. */
public final class ByteLines implements Closeable {
    public static final int LONGEST_LINE = 16 << 20;

    private static final int FIRST_CAPACITY = 1 << 17;
    private static final long ONES = 0x0101010101010101L;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final InputStream in;
    private final String file;
    private final long size;
    private final Progress progress;

    /** It has a spare word at its end, so that a word can be read at any byte. */
    private byte[] bytes = new byte[FIRST_CAPACITY + Long.BYTES];

    private byte separator = '\n';
    private int filled;
    private int next;
    private int start;
    private int end;
    private long number;
    private long consumed;
    private boolean terminated;

    /** @param file as messages call it */
    public ByteLines(Path path, String file, Progress progress) throws IOException {
        this.file = file;
        this.progress = progress;
        size = Files.size(path);
        in = TextInput.utf8(Files.newInputStream(path));
    }

    /** Moves to the next line, if there is one. */
    public boolean advance() throws IOException {
        int stop = find(next);
        while (stop >= filled) {
            int searched = filled - next;
            if (!refill()) {
                stop = filled;
                break;
            }
            stop = find(searched);
        }
        if (next >= filled) {
            return false;
        }
        terminated = stop < filled;
        start = next;
        next = Math.min(stop + 1, filled);
        end = stop;
        while (end > start && bytes[end - 1] >= 0 && bytes[end - 1] <= ' ') {
            end--;
        }
        // Files that were joined with cat have a byte order mark on later lines too.
        if (bytes[start] == (byte) 0xef
                && end - start >= 3
                && bytes[start + 1] == (byte) 0xbb
                && bytes[start + 2] == (byte) 0xbf) {
            start += 3;
        }
        number++;
        return true;
    }

    /** Compares eight bytes at a time. */
    private int find(int from) {
        long pattern = separator * ONES;
        byte[] text = bytes;
        int limit = filled;
        for (int at = from; at < limit; at += Long.BYTES) {
            long difference = word(text, at) ^ pattern;
            long zeros = (difference - ONES) & ~difference & (ONES << 7);
            if (zeros != 0) {
                while (text[at] != separator) {
                    at++;
                }
                return at;
            }
        }
        return limit;
    }

    static long word(byte[] text, int at) {
        return (long) WORDS.get(text, at);
    }

    private boolean refill() throws IOException {
        progress.throwIfCancelled();
        progress.report("Reading " + file, fractionRead());
        boolean first = consumed == 0 && filled == 0;
        consumed += next;
        filled -= next;
        System.arraycopy(bytes, next, bytes, 0, filled);
        next = 0;
        if (filled >= LONGEST_LINE) {
            throw new InputException(
                    file + ", line " + (number + 1) + " is longer than 16 MB, which no stack is; remove it.");
        }
        if (filled == bytes.length - Long.BYTES) {
            bytes = Arrays.copyOf(bytes, filled * 2 + Long.BYTES);
        }
        int read = in.readNBytes(bytes, filled, bytes.length - Long.BYTES - filled);
        filled += read;
        if (first && find(0) >= filled) {
            separator = '\r';
            separator = find(0) < filled - 1 ? separator : (byte) '\n';
        }
        return read > 0;
    }

    /** Valid until the next {@link #advance}. */
    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    /** Before any blanks at the line's end. */
    public int end() {
        return end;
    }

    public String text() {
        return new String(bytes, start, end - start, UTF_8);
    }

    /** From 1. */
    public long number() {
        return number;
    }

    /** False for a last line that stops without a line end. */
    public boolean isTerminated() {
        return terminated;
    }

    public double fractionRead() {
        return Math.min(1, (double) (consumed + next) / Math.max(1, size));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
