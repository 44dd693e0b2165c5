package offbox.dwarf.info;

import offbox.bytes.BuildId;
import offbox.elf.ElfFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the other files that debug information refers to. Each is asked for when first needed, from any thread; null
 * means that it was not found. Paths come from the binary and are untrusted.
 */
public interface CompanionFiles {
    CompanionFiles NONE = new CompanionFiles() {};

    /** The file that dwz shares among binaries. {@code id} is null if the link holds no build id. */
    default @Nullable ElfFile supplement(String path, @Nullable BuildId id) {
        return null;
    }

    /** A .dwo file. The caller checks that it belongs to this build. */
    default @Nullable ElfFile splitUnit(@Nullable String compilationFolder, String name) {
        return null;
    }

    /** The binary's .dwp file. */
    default @Nullable ElfFile splitPackage() {
        return null;
    }
}
