package offbox.perfdata;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import offbox.bytes.Bytes;
import offbox.profile.Profile;

/**
 * What offbox record knows and perf does not write down. It follows the last section of a finished perf.data, where perf
 * never looks, so every copy of the file has it: the notes, their length in four bytes, and a magic word.
 *
 * @param startNanos when the events were enabled, on the samples' clock, to within some 10 ms; 0 if not known
 * @param endNanos when the recording was stopped; 0 if not known, or if it ended with the processes that it followed
 * @param descriptors those that attached processes had open at the start
 * @param spanNames the function that each pair of probes was set on, by its entry event: "offbox_7:Shop_sell"
 */
public record RecorderNotes(
        long startNanos, long endNanos, List<OpenDescriptor> descriptors, Map<String, String> spanNames) {
    public static final RecorderNotes NONE = new RecorderNotes(0, 0, List.of(), Map.of());

    private static final String MAGIC = "OFFBOXN1";
    private static final int FOOTER_BYTES = Integer.BYTES + MAGIC.length();
    private static final int MOST_BYTES = 64 << 20;

    /** Its target is a path, "tcp 127.0.0.1:80", "udp …", "unix /run/x", or as /proc has it: "pipe:[81]". */
    public record OpenDescriptor(int pid, int fd, String target) {}

    public RecorderNotes {
        descriptors = List.copyOf(descriptors);
        spanNames = Map.copyOf(spanNames);
    }

    /** The notes at the end of a whole perf.data; {@link #NONE} if it has none, or they are damaged. */
    public static RecorderNotes in(Bytes file) {
        long footer = file.size() - FOOTER_BYTES;
        if (footer < 0 || !file.string(footer + Integer.BYTES, MAGIC.length()).equals(MAGIC)) {
            return NONE;
        }
        long length = file.withOrder(ByteOrder.BIG_ENDIAN).u32(footer);
        if (length > Math.min(footer, MOST_BYTES)) {
            return NONE;
        }
        try {
            return read(new DataInputStream(new ByteArrayInputStream(file.copy(footer - length, length))));
        } catch (IOException damaged) {
            return NONE;
        }
    }

    /** The profile with the time before its first and after its last sample, in which its threads were asleep. */
    public Profile widen(Profile profile) {
        boolean empty = profile.samples().size() == 0;
        if (endNanos == 0 && startNanos == 0) {
            return profile;
        }
        long start = empty
                ? startNanos
                : startNanos == 0 ? profile.startNanos() : Math.min(startNanos, profile.startNanos());
        return start == 0
                ? profile
                : profile.toBuilder()
                        .timeRange(start, Math.max(start, Math.max(endNanos, profile.endNanos())))
                        .build();
    }

    /** What to append to the recording. */
    public byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(startNanos);
        out.writeLong(endNanos);
        out.writeInt(descriptors.size());
        for (OpenDescriptor descriptor : descriptors) {
            out.writeInt(descriptor.pid());
            out.writeInt(descriptor.fd());
            out.writeUTF(descriptor.target());
        }
        out.writeInt(spanNames.size());
        for (Map.Entry<String, String> span : new TreeMap<>(spanNames).entrySet()) {
            out.writeUTF(span.getKey());
            out.writeUTF(span.getValue());
        }
        out.writeInt(out.size());
        out.writeBytes(MAGIC);
        return bytes.toByteArray();
    }

    private static RecorderNotes read(DataInputStream in) throws IOException {
        long start = in.readLong();
        long end = in.readLong();
        List<OpenDescriptor> descriptors = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            descriptors.add(new OpenDescriptor(in.readInt(), in.readInt(), in.readUTF()));
        }
        Map<String, String> spanNames = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            spanNames.put(in.readUTF(), in.readUTF());
        }
        return new RecorderNotes(start, end, descriptors, spanNames);
    }
}
