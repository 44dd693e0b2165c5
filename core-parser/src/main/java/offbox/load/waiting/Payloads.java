package offbox.load.waiting;

import java.nio.ByteOrder;
import offbox.perfdata.tracing.Field;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** Reads the tracepoint fields of one sample at a time, and allocates nothing for it. */
final class Payloads {
    private final SampleTable samples;

    private byte[] block = {};
    private final boolean bigEndian;
    private int start;

    Payloads(Profile profile) {
        samples = profile.samples();
        bigEndian = profile.info().byteOrder().equals(ByteOrder.BIG_ENDIAN);
    }

    /** Moves to a sample, and tells whether its payload has at least that size. */
    boolean moveTo(int row, int leastSize) {
        block = samples.payloadBlock(row);
        start = samples.payloadStart(row);
        return samples.payloadLength(row) >= leastSize;
    }

    long read(Field field) {
        return integer(start + field.offset(), field.size(), field.signed());
    }

    long readElement(Field field, int index) {
        int each = field.size() / field.length();
        return integer(start + field.offset() + index * each, each, field.signed());
    }

    private long integer(int at, int width, boolean signed) {
        byte[] bytes = block;
        long value = 0;
        for (int index = at + width - 1; index >= at; index--) {
            value = value << Byte.SIZE | (bytes[index] & 0xff);
        }
        int unused = Long.SIZE - Byte.SIZE * width;
        value = bigEndian ? Long.reverseBytes(value) : value << unused;
        return signed ? value >> unused : value >>> unused;
    }
}
