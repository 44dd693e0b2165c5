package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import offbox.profile.SampleTable;

/** A made-up layout of a tracepoint's payload, in the kernel's notation, so that text is read as a recording is. */
final class PayloadLayout {
    private static final int MOST_BYTES = 0xffff;

    /** A location that lies outside any payload. */
    private static final int ABSENT = -1;

    private final StringBuilder format = new StringBuilder();
    private final IntArrayList offsets = new IntArrayList();
    private final IntArrayList textFields = new IntArrayList();
    private final IntArrayList sizes = new IntArrayList();
    private ByteBuffer payload = ByteBuffer.allocate(0);
    private int fixedSize;

    PayloadLayout(String name) {
        format.append("name: ").append(name).append('\n');
    }

    /** Each of these adds a field and returns its number. */
    int integer(String name) {
        return add("int " + name, Integer.BYTES, true);
    }

    int signedWord(String name) {
        return add("long " + name, Long.BYTES, true);
    }

    int word(String name) {
        return add("unsigned long " + name, Long.BYTES, false);
    }

    int words(String name, int count) {
        return add("unsigned long " + name + "[" + count + "]", count * Long.BYTES, false);
    }

    int text(String name) {
        textFields.add(offsets.size());
        return add("__data_loc char[] " + name, Integer.BYTES, false);
    }

    private int add(String declaration, int size, boolean signed) {
        format.append("field:" + declaration + "; offset:" + fixedSize + "; size:" + size + "; signed:"
                + (signed ? 1 : 0) + ";\n");
        offsets.add(fixedSize);
        sizes.add(size);
        fixedSize += size;
        return offsets.size() - 1;
    }

    String format() {
        return format.toString();
    }

    /** Starts a payload in which numbers are 0 and texts are absent. */
    void begin() {
        if (payload.capacity() == 0) {
            payload = ByteBuffer.allocate(fixedSize + (textFields.isEmpty() ? 0 : 4096))
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
        Arrays.fill(payload.array(), 0, fixedSize, (byte) 0);
        payload.position(fixedSize);
        for (int index = 0; index < textFields.size(); index++) {
            set(textFields.getInt(index), ABSENT);
        }
    }

    void set(int field, long value) {
        if (sizes.getInt(field) == Integer.BYTES) {
            payload.putInt(offsets.getInt(field), (int) value);
        } else {
            setElement(field, 0, value);
        }
    }

    void setElement(int field, int index, long value) {
        payload.putLong(offsets.getInt(field) + index * Long.BYTES, value);
    }

    /** Texts are cut where together they pass 4 KB. */
    void set(int field, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        int length = Math.min(bytes.length, payload.remaining());
        set(field, length << 16 | (payload.position() & MOST_BYTES));
        payload.put(bytes, 0, length);
    }

    void addTo(SampleTable.Builder samples) {
        samples.payload(payload.array(), 0, payload.position());
    }
}
