package offbox.load.waiting;

import java.util.IdentityHashMap;
import java.util.function.Function;
import offbox.bytes.Bytes;
import offbox.perfdata.tracing.Field;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** Reads the tracepoint fields of one sample at a time, and allocates nothing for it. */
final class Payloads {
    private final SampleTable samples;
    private final Function<byte[], Bytes> view;
    private final IdentityHashMap<byte[], Bytes> views = new IdentityHashMap<>();
    private byte[] block = {};
    private Bytes bytes = Bytes.EMPTY;
    private int start;

    Payloads(Profile profile) {
        samples = profile.samples();
        view = array -> Bytes.of(array).withOrder(profile.info().byteOrder());
    }

    /** Moves to a sample, and tells whether its payload has at least that size. */
    boolean moveTo(int row, int leastSize) {
        byte[] holder = samples.payloadBlock(row);
        if (holder != block) {
            block = holder;
            bytes = views.computeIfAbsent(block, view);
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
}
