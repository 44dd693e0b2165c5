package offbox.perfdata;

import offbox.bytes.BuildId;
import org.jspecify.annotations.Nullable;

/** A change to threads or address spaces. What perf made up for the state at the start has the time 0. */
public sealed interface SideRecord {
    long time();

    /**
     * A mapping of executable memory. Data mappings are not kept.
     *
     * @param device its major number in the upper half, the minor in the lower
     * @param generation tells files apart that had the same inode in turn; 0 if not known
     */
    record Mmap(
            long time,
            int pid,
            boolean inKernel,
            long start,
            long length,
            long fileOffset,
            String path,
            long inode,
            @Nullable BuildId buildId,
            long device,
            long generation)
            implements SideRecord {
        public Mmap(
                long time,
                int pid,
                boolean inKernel,
                long start,
                long length,
                long fileOffset,
                String path,
                long inode,
                @Nullable BuildId buildId) {
            this(time, pid, inKernel, start, length, fileOffset, path, inode, buildId, 0, 0);
        }

        /** The same memory, as a part of another file. */
        Mmap asPartOf(String file, long offset) {
            return new Mmap(time, pid, inKernel, start, length, offset, file, 0, null);
        }
    }

    record Comm(long time, int pid, int tid, String name, boolean exec) implements SideRecord {}

    /** A new thread or process. One that ran before the recording began has mappings of its own, and inherits none. */
    record Fork(long time, int pid, int tid, int parentPid, int parentTid, boolean ranBefore) implements SideRecord {}

    /** A thread ends. Its process may live on, and a few of its samples may follow. */
    record Exit(long time, int pid, int tid) implements SideRecord {}

    /** A BPF program or trampoline. */
    record KernelSymbol(long time, long start, long length, String name) implements SideRecord {}
}
