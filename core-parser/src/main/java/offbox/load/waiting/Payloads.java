package offbox.load.waiting;

import java.nio.ByteOrder;
import java.util.IdentityHashMap;
import offbox.bytes.Bytes;
import offbox.perfdata.tracing.Field;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** Reads the tracepoint fields of one sample at a time, and allocates nothing for it. */
final class Payloads {
    private final SampleTable samples;
    private final ByteOrder order;
    private final IdentityHashMap<byte[], Bytes> views = new IdentityHashMap<>();
    private byte[] block = {};
    private Bytes bytes = Bytes.EMPTY;
    private int start;

    Payloads(Profile profile) {
        samples = profile.samples();
        order = profile.info().byteOrder();
    }

    /** Moves to a sample, and tells whether its payload has at least that size. */
    boolean moveTo(int row, int leastSize) {
        if (samples.payloadBlock(row) != block) {
            block = samples.payloadBlock(row);
            bytes = views.computeIfAbsent(block, this::view);
        }
        start = samples.payloadStart(row);
        return samples.payloadLength(row) >= leastSize;
    }

    long read(Field field) {
        return field.read(bytes, start);
    }

    long readElement(Field field, int index) {
        return field.readElement(bytes, start, index);
    }

    private Bytes view(byte[] array) {
        return Bytes.of(array).withOrder(order);
    }
}
