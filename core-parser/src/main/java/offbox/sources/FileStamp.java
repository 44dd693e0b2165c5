package offbox.sources;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the file system knows of a file's past.
 *
 * @param touchedMillis when it was last written, renamed or linked; unlike the time of writing, no program can set it
 */
public record FileStamp(long inode, long writtenMillis, long touchedMillis, boolean linked) {
    /** Null if it cannot be read, or the system has no inodes. */
    public static @Nullable FileStamp of(Path file) {
        try {
            Map<String, Object> facts = Files.readAttributes(file, "unix:ino,lastModifiedTime,ctime,nlink");
            return facts.get("ino") instanceof Long inode
                            && facts.get("lastModifiedTime") instanceof FileTime written
                            && facts.get("ctime") instanceof FileTime touched
                            && facts.get("nlink") instanceof Integer links
                    ? new FileStamp(inode, written.toMillis(), touched.toMillis(), links > 1)
                    : null;
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException e) {
            return null;
        }
    }

    /** An overlay may put the number of its layer into the upper bits, which the kernel's records lack. */
    public boolean hasInode(long recorded) {
        return recorded != 0 && (inode == recorded || (inode & 0xffffffffL) == recorded);
    }
}
