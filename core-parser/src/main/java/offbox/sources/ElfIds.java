package offbox.sources;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import org.jspecify.annotations.Nullable;

final class ElfIds {
    private ElfIds() {}

    /** The build id of a file that may be anything; null if it has none or cannot be read. */
    static @Nullable BuildId of(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return ElfFile.isElf(Bytes.of(in.readNBytes(4)))
                    ? ElfFile.open(file).buildId()
                    : null;
        } catch (IOException | MalformedException e) {
            return null;
        }
    }
}
