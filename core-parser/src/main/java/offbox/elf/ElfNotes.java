package offbox.elf;

import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** ELF notes, as in a note section or in /sys/kernel/notes. */
public final class ElfNotes {
    private static final int GNU_BUILD_ID = 3;
    private static final int HEADER_SIZE = 12;
    private static final int LONGEST_ID = 64;

    private ElfNotes() {}

    public static @Nullable BuildId buildId(Bytes notes) {
        long position = 0;
        while (notes.holds(position, HEADER_SIZE)) {
            long nameSize = notes.u32(position);
            long size = notes.u32(position + 4);
            long content = position + HEADER_SIZE + padded(nameSize);
            if (!notes.holds(content, size)) {
                return null;
            }
            if (notes.i32(position + 8) == GNU_BUILD_ID
                    && nameSize == 4
                    && size > 0
                    && size <= LONGEST_ID
                    && notes.string(position + HEADER_SIZE, 4).equals("GNU")) {
                return BuildId.of(notes.slice(content, size));
            }
            position = content + padded(size);
        }
        return null;
    }

    private static long padded(long size) {
        return (size + 3) & -4;
    }
}
