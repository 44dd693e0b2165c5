package offbox.sources;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.elf.Segment;
import org.jspecify.annotations.Nullable;

/** What a file that may be anything says of itself. Nothing of it stays open. */
final class ElfIds {
    private ElfIds() {}

    /** Null if it has no build id or cannot be read. */
    static @Nullable BuildId of(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return ElfFile.isElf(Bytes.of(in.readNBytes(4))) ? Bytes.<@Nullable BuildId>peek(file, ElfIds::of) : null;
        } catch (IOException | MalformedException e) {
            return null;
        }
    }

    private static @Nullable BuildId of(Bytes content) {
        return ElfFile.of(content).buildId();
    }

    /** Whether it is an ELF file with all that its headers promise. */
    static boolean isWhole(Path file) {
        try {
            return Bytes.peek(file, content -> isWhole(ElfFile.of(content)));
        } catch (IOException | MalformedException e) {
            return false;
        }
    }

    private static boolean isWhole(ElfFile elf) {
        for (Section section : elf.sections()) {
            if (section.hasData() && !elf.bytes().holds(section.offset(), section.size())) {
                return false;
            }
        }
        for (Segment segment : elf.sections().isEmpty() ? elf.segments() : List.<Segment>of()) {
            if (!elf.bytes().holds(segment.offset(), segment.fileSize())) {
                return false;
            }
        }
        return elf.damage() == null;
    }
}
