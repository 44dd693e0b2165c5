package offbox.load.waiting;

import offbox.bytes.Bytes;
import offbox.perfdata.tracing.Field;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** Reads the tracepoint fields of one sample at a time. */
final class Payloads {
    private final SampleTable samples;
    private final Profile profile;
    private Bytes bytes = Bytes.EMPTY;

    Payloads(Profile profile) {
        this.profile = profile;
        samples = profile.samples();
    }

    /** Moves to a sample, and tells whether its payload has at least that size. */
    boolean moveTo(int row, int leastSize) {
        bytes = samples.payload(row).withOrder(profile.info().byteOrder());
        return bytes.size() >= leastSize;
    }

    long read(Field field) {
        return field.read(bytes, 0);
    }

    long readElement(Field field, int index) {
        return field.readElement(bytes, 0, index);
    }
}
