package offbox.load.waiting;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the pointers of system calls pointed to, by thread and time of entry. Many threads may fill it at once. */
public final class CapturedArguments {
    // Written out, since the first use of a record's own takes some 20 ms.
    private record Entry(int tid, long time) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry that && tid == that.tid && time == that.time;
        }

        @Override
        public int hashCode() {
            return 31 * tid + Long.hashCode(time);
        }
    }

    private final Map<Entry, byte[]> bytes = new ConcurrentHashMap<>();

    void put(int tid, long time, byte[] pointedTo) {
        bytes.put(new Entry(tid, time), pointedTo);
    }

    public byte @Nullable [] get(int tid, long time) {
        return bytes.get(new Entry(tid, time));
    }
}
