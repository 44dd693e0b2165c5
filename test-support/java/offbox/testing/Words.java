package offbox.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteOrder;

/** Builds bytes field by field, in one byte order. */
public final class Words {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final ByteOrder order;

    public Words(ByteOrder order) {
        this.order = order;
    }

    public Words u16(long... values) {
        return put(2, values);
    }

    public Words u32(long... values) {
        return put(4, values);
    }

    public Words u64(long... values) {
        return put(8, values);
    }

    private Words put(int size, long[] values) {
        for (long value : values) {
            for (int i = 0; i < size; i++) {
                bytes.write((int) (value >>> (8 * (order == ByteOrder.BIG_ENDIAN ? size - 1 - i : i))));
            }
        }
        return this;
    }

    public Words bytes(byte[] more) {
        bytes.writeBytes(more);
        return this;
    }

    /** With its NUL, padded to a multiple of 8 bytes. */
    public Words name(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        return bytes(encoded).bytes(new byte[8 - encoded.length % 8]);
    }

    public int size() {
        return bytes.size();
    }

    public byte[] toBytes() {
        return bytes.toByteArray();
    }
}
