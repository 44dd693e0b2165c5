package offbox.process;

import offbox.bytes.BuildId;
import offbox.perfdata.SideRecord;
import org.jspecify.annotations.Nullable;

/** One file that processes mapped. Others may have had the same path. */
final class MappedFile {
    final SideRecord.Mmap first;
    /** The program image that made the first mapping. */
    final ProgramImage image;

    /** Of the first mapping, with the further pieces into which it had been split. */
    long length;

    long lastMapped;
    private long generation;

    /** Whether it had lost its path before the recording ended. */
    boolean deleted;

    /** What the table of build ids suggests. */
    @Nullable
    BuildId listedId;

    MappedFile(SideRecord.Mmap first, ProgramImage image) {
        this.first = first;
        this.image = image;
        this.length = first.length();
    }

    void add(SideRecord.Mmap mmap) {
        lastMapped = mmap.time();
        generation = generation == 0 ? mmap.generation() : generation;
        boolean piece = mmap.time() == 0
                && mmap.pid() == first.pid()
                && mmap.start() > first.start()
                && mmap.start() - mmap.fileOffset() == first.start() - first.fileOffset();
        if (piece) {
            length = Math.max(length, mmap.start() + mmap.length() - first.start());
        }
    }

    /** Whether nothing that the kernel says of a mapping's file tells it from this one. */
    boolean mayBe(SideRecord.Mmap mmap) {
        BuildId own = first.buildId();
        BuildId other = mmap.buildId();
        if (own != null || other != null) {
            return own != null && other != null && own.matches(other);
        }
        // Each mount of an overlay has a device of its own, without a major number, for the same files.
        boolean sameDevice = first.device() == mmap.device() || first.device() >>> 32 == 0 || mmap.device() >>> 32 == 0;
        return first.inode() == mmap.inode()
                && sameDevice
                && (generation == 0 || mmap.generation() == 0 || generation == mmap.generation());
    }

    boolean isMappedLike(MappedFile other) {
        return isMappedLike(other.first.fileOffset(), other.length);
    }

    boolean isMappedLike(long fileOffset, long otherLength) {
        return first.fileOffset() == fileOffset && length == otherLength;
    }
}
