package offbox.load.waiting;

import offbox.bytes.Bytes;
import offbox.perfdata.tracing.Field;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** Reads the tracepoint fields of one sample at a time, and allocates nothing for it. */
final class Payloads {
    private final SampleTable samples;
    private final Bytes bytes;
    private int start;

    Payloads(Profile profile) {
        samples = profile.samples();
        bytes = samples.payloads().withOrder(profile.info().byteOrder());
    }

    /** Moves to a sample, and tells whether its payload has at least that size. */
    boolean moveTo(int row, int leastSize) {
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
