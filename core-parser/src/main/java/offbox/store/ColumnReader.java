package offbox.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link ColumnWriter} wrote, and checks every count and index. It works on the array itself: through a
 * {@code Cursor}, a JVM that has just started would spend most of the load in the layers of {@code ByteBuffer}.
 */
final class ColumnReader {
    private final byte[] bytes;
    private final int end;
    private int position;
    private long previous;
    private boolean started;

    ColumnReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    private ColumnReader(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    long number() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE && position < end; shift += 7) {
            byte part = bytes[position++];
            zigzag |= (long) (part & 0x7f) << shift;
            if (part >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw new MalformedException("a column ends too early");
    }

    /** A count, and so many numbers. */
    long[] numbers() {
        long[] numbers = new long[count(1)];
        for (int index = 0; index < numbers.length; index++) {
            numbers[index] = number();
        }
        return numbers;
    }

    int integer() {
        return within(number(), Integer.MIN_VALUE, Integer.MAX_VALUE + 1L);
    }

    long delta() {
        previous += number();
        return previous;
    }

    /** The next value of a column that never falls. */
    long ascending() {
        boolean first = !started;
        long before = previous;
        started = true;
        if (delta() < before && !first) {
            throw new MalformedException("its rows are not in time order");
        }
        return previous;
    }

    boolean flag() {
        return index(2) == 1;
    }

    /** An index into a table of {@code size} rows. */
    int index(int size) {
        return within(number(), 0, size);
    }

    /** An index, or -1 for none. */
    int optionalIndex(int size) {
        return within(number(), -1, size);
    }

    /** How many items follow, each of which takes at least {@code leastBytesEach}. */
    int count(int leastBytesEach) {
        long count = number();
        return within(count, 0, (end - position) / leastBytesEach + 1L);
    }

    <T> T code(List<T> codes) {
        return codes.get(index(codes.size()));
    }

    String text(List<String> texts) {
        return texts.get(index(texts.size()));
    }

    @Nullable
    String optionalText(List<String> texts) {
        int id = optionalIndex(texts.size());
        return id < 0 ? null : texts.get(id);
    }

    /** The next run of bytes, as a column of a table. */
    ColumnReader column() {
        int length = count(1);
        position += length;
        return new ColumnReader(bytes, position - length, position);
    }

    String utf8() {
        int length = count(1);
        position += length;
        return new String(bytes, position - length, length, UTF_8);
    }

    /** Hands the next run of bytes to {@code taker}, unless it is empty. */
    void bytes(BytesTaker taker) {
        int length = count(1);
        if (length > 0) {
            taker.take(bytes, position, length);
            position += length;
        }
    }

    interface BytesTaker {
        void take(byte[] source, int offset, int length);
    }

    static int within(long value, long least, long bound) {
        if (value < least || value >= bound) {
            throw new MalformedException("the count or index " + value + " is out of range");
        }
        return (int) value;
    }
}
