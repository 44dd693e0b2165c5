package offbox.binaries;

import java.util.Objects;
import offbox.bytes.BuildId;
import org.jspecify.annotations.Nullable;

/**
 * All that a recording says about one binary. The mapping is its first executable one.
 *
 * @param path as the process saw it, less " (deleted)"; "[kernel.kallsyms]" for the kernel; a BPF program's name
 * @param pid the process that owns {@link Kind#JIT} code, else 0
 * @param inode 0 if not recorded
 * @param wordSize 4 or 8: that of the process that mapped it
 * @param fileOffset where the mapping starts in the file; for the kernel, the run-time address of {@code companion}
 * @param companion for the kernel, the symbol that anchors it ("_text"); for JIT code, the path of the jitdump file that
 *     the process mapped; for a program or library, {@link #DELETED} if it lost its path before the recording ended
 */
public record RecordedBinary(
        Kind kind,
        String path,
        @Nullable BuildId buildId,
        int pid,
        long inode,
        int wordSize,
        long start,
        long length,
        long fileOffset,
        @Nullable String companion) {
    public static final String DELETED = "(deleted)";
    public static final String MEMFD = "/memfd:";

    public enum Kind {
        /** A program or library. Its code is located by file offset, as is the vDSO's. */
        USER,
        VDSO,
        /** Executable memory without a file. It and the kinds below are located by run-time address. */
        JIT,
        KERNEL,
        MODULE,
        BPF,
        /** Code that the recording has no mappings of, such as a virtual machine's guest. */
        OPAQUE;

        public boolean inKernel() {
            return this == KERNEL || this == MODULE || this == BPF;
        }

        public boolean locatedByFileOffset() {
            return this == USER || this == VDSO;
        }
    }

    /** A binary of which nothing but the path is known. */
    public static RecordedBinary named(Kind kind, String path) {
        return new RecordedBinary(kind, path, null, 0, 0, 8, 0, 0, 0, null);
    }

    // Written out, because the generated methods take longer to link than a small recording takes to load.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RecordedBinary that
                && kind == that.kind
                && path.equals(that.path)
                && Objects.equals(buildId, that.buildId)
                && pid == that.pid
                && inode == that.inode
                && wordSize == that.wordSize
                && start == that.start
                && length == that.length
                && fileOffset == that.fileOffset
                && Objects.equals(companion, that.companion);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * path.hashCode() + pid) + Long.hashCode(start);
    }

    /** Whether the recording shows that the file at its path, if there is one, is another by now. */
    public boolean deleted() {
        return DELETED.equals(companion);
    }

    /** The same, once its build id has proved to be another file's. */
    public RecordedBinary withoutBuildId() {
        return new RecordedBinary(kind, path, null, pid, inode, wordSize, start, length, fileOffset, companion);
    }

    /** Whether both are programs or libraries of one path, and yet known to be two files. */
    public boolean isRivalOf(RecordedBinary other) {
        return kind == Kind.USER
                && other.kind == Kind.USER
                && inode != 0
                && other.inode != 0
                && path.equals(other.path)
                && !equals(other)
                && !(isZip(path) && inode == other.inode);
    }

    /** Whether it is a file that only ever existed in memory. */
    public boolean isMemfd() {
        return path.startsWith(MEMFD);
    }

    /** Whether a path is that of a zip, each of whose libraries is a binary of its own. */
    public static boolean isZip(String path) {
        return path.endsWith(".apk") || path.endsWith(".zip") || path.endsWith(".jar");
    }

    /** The last part of the path. */
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
