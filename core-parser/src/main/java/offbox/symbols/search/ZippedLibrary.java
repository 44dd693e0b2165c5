package offbox.symbols.search;

import java.io.IOException;
import java.util.Collections;
import offbox.bytes.Bytes;
import offbox.elf.ElfFile;
import offbox.sources.Candidate;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A library that is stored uncompressed in a zip, such as an APK, and is mapped from there. */
final class ZippedLibrary {
    private ZippedLibrary() {}

    static boolean isZip(Bytes content) {
        return content.size() > 4 && content.u8(0) == 'P' && content.u8(1) == 'K';
    }

    /** The ELF file that holds an offset of the zip, or null. */
    static @Nullable FoundElf at(Candidate zip, Bytes content, long offset) throws IOException {
        try (ZipFile entries = ZipFile.builder().setPath(zip.file()).get()) {
            for (ZipArchiveEntry entry : Collections.list(entries.getEntries())) {
                long start = entry.getDataOffset();
                if (entry.getMethod() == ZipArchiveEntry.STORED
                        && start >= 0
                        && offset >= start
                        && offset - start < entry.getSize()) {
                    Bytes library = content.slice(start, entry.getSize());
                    return ElfFile.isElf(library) ? new FoundElf(zip, ElfFile.of(library), false, start) : null;
                }
            }
        }
        return null;
    }
}
