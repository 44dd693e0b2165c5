package offbox.sources;

import java.nio.file.Path;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A file that served a recorded binary.
 *
 * @param binaryPath the recorded path of that binary
 * @param targetPath the absolute path at which a sysroot or archive must hold it to be found without its build id
 * @param buildId the file's own; for kallsyms, the kernel's
 * @param file null if {@code content} is not simply a file's: the running vDSO, a decompressed module
 */
public record UsedFile(
        String binaryPath,
        Role role,
        String targetPath,
        @Nullable BuildId buildId,
        @Nullable Path file,
        Bytes content) {
    public enum Role {
        CODE,
        DEBUG,
        KALLSYMS,
        JIT_MAP,
        JITDUMP,
        /** What dwz moved out of several debug files. */
        SUPPLEMENT,
        SPLIT_DWARF
    }
}
