package offbox.store;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import offbox.diagnostics.InputException;
import org.jspecify.annotations.Nullable;

/** A growing run of variable-length numbers. {@link ColumnReader} has the same methods. */
final class ColumnWriter {
    static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private static final int LONGEST_NUMBER = 10;

    private byte[] bytes = new byte[256];
    private int size;
    private long previous;

    /** A table: the row count, then each column after its length. Like values side by side compress best. */
    static ColumnWriter table(int rows, ColumnWriter... columns) {
        ColumnWriter table = new ColumnWriter().number(rows);
        for (ColumnWriter column : columns) {
            table.column(column);
        }
        return table;
    }

    /** Zigzag LEB128, so that small values of either sign take one byte. */
    ColumnWriter number(long value) {
        reserve(LONGEST_NUMBER);
        long rest = (value << 1) ^ (value >> 63);
        while ((rest & ~0x7fL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** The difference from the last value that was given to this method. */
    ColumnWriter delta(long value) {
        number(value - previous);
        previous = value;
        return this;
    }

    ColumnWriter flag(boolean value) {
        return number(value ? 1 : 0);
    }

    /** The value's place in one of the lists of {@link Codes}. */
    <T> ColumnWriter code(List<T> codes, T value) {
        int code = codes.indexOf(value);
        if (code < 0) {
            throw new IllegalStateException(value + " has no code in the saved format");
        }
        return number(code);
    }

    ColumnWriter text(Texts texts, @Nullable String text) {
        return number(texts.idOf(text));
    }

    ColumnWriter bytes(byte[] source, int length) {
        return number(length).raw(source, length);
    }

    /** Another column, after its length. */
    ColumnWriter column(ColumnWriter inner) {
        return bytes(inner.bytes, inner.size);
    }

    ColumnWriter raw(byte[] source, int length) {
        reserve(length);
        System.arraycopy(source, 0, bytes, size, length);
        size += length;
        return this;
    }

    int size() {
        return size;
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    private void reserve(int more) {
        if (more <= bytes.length - size) {
            return;
        }
        if (more > MAX_BYTES - size) {
            throw new InputException("This profile is too large to save: one of its tables needs more than 2 GiB. "
                    + "Keep the recording instead; 'offbox pack' adds the files that it needs.");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, (long) size + size / 2 + more));
    }
}
