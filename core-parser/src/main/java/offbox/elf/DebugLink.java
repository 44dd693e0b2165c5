package offbox.elf;

import java.util.zip.CRC32;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import org.jspecify.annotations.Nullable;

/** A {@code .gnu_debuglink}: the name of a binary's separate debug file, and the checksum of that file. */
public record DebugLink(String name, int checksum) {
    private static final int CHUNK = 1 << 28;

    public static @Nullable DebugLink of(ElfFile file) {
        Bytes content = file.sectionData(".gnu_debuglink");
        if (content == null) {
            return null;
        }
        Cursor cursor = content.cursor(0);
        String name = cursor.string();
        return new DebugLink(name, cursor.seek((cursor.position() + 3) & -4).i32());
    }

    public boolean matches(Bytes debugFile) {
        CRC32 crc = new CRC32();
        for (long start = 0; start < debugFile.size(); start += CHUNK) {
            crc.update(debugFile.buffer(start, Math.min(CHUNK, debugFile.size() - start)));
        }
        return (int) crc.getValue() == checksum;
    }
}
