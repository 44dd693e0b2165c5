package offbox.perfdata.tracing;

import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/** The tracepoints that a recording describes. Their ids and layouts differ from kernel to kernel. */
public final class TracingData {
    public static final TracingData EMPTY = new TracingData();

    private static final byte[] MAGIC = {0x17, 0x08, 0x44, 't', 'r', 'a', 'c', 'i', 'n', 'g'};

    /**
     * One tracepoint of the recording kernel.
     *
     * @param name "sched:sched_switch"
     * @param format the text that {@link TracepointFormat#parse} takes
     */
    public record Tracepoint(String name, String format) {}

    private final Map<Long, Tracepoint> byId = new HashMap<>();

    private TracingData() {}

    /**
     * Reads the TRACING_DATA feature, or what follows the record of that name in a pipe. It states its own byte order.
     *
     * @throws MalformedException if it is damaged
     */
    public static TracingData parse(Bytes bytes) {
        if (!Arrays.equals(bytes.copy(0, MAGIC.length), MAGIC)) {
            throw new MalformedException("the tracing data does not start with its signature");
        }
        Cursor start = bytes.cursor(MAGIC.length);
        start.skipString(); // version
        ByteOrder order = start.u8() == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        Cursor in = bytes.withOrder(order).cursor(start.position());
        in.skip(Byte.BYTES + Integer.BYTES); // the sizes of a long and of a page
        for (int header = 0; header < 2; header++) { // header_page and header_event describe ftrace's ring buffer
            in.skipString();
            in.skip(in.u64());
        }
        TracingData data = new TracingData();
        data.readSystem("ftrace", in);
        for (int systems = in.count(in.u32(), 1 + Integer.BYTES); systems > 0; systems--) {
            data.readSystem(in.string(), in);
        }
        return data;
    }

    private void readSystem(String system, Cursor in) {
        for (int formats = in.count(in.u32(), Long.BYTES); formats > 0; formats--) {
            String text = in.bytes(in.u64()).string(0);
            TracepointFormat format = TracepointFormat.parse(text);
            if (format.id() != TracepointFormat.NO_ID) {
                byId.put(format.id(), new Tracepoint(system + ":" + format.name(), text));
            }
        }
    }

    /** The tracepoint that an event attribute's {@code config} names. */
    public @Nullable Tracepoint find(long id) {
        return byId.get(id);
    }
}
