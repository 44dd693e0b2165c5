package offbox.load.imported;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers what pieces of {@link ByteLines} meant, without making text of them. It forgets all when it is full. */
public final class PieceCache<T> {
    private static final int MOST_BYTES = 32 << 20;
    private static final int BYTES_PER_ENTRY = 160;
    private static final long MIXER = 0x9e3779b97f4a7c15L;

    private static final class Entry<T> {
        final long hash;
        final byte[] piece;
        final T meaning;

        @Nullable
        Entry<T> next;

        Entry(long hash, byte[] piece, T meaning) {
            this.hash = hash;
            this.piece = piece;
            this.meaning = meaning;
        }
    }

    private @Nullable Entry<T>[] table = newTable(1 << 10);
    private int entries;
    private long bytes;

    public @Nullable T get(byte[] text, int start, int end) {
        long hash = hash(text, start, end);
        for (Entry<T> entry = table[slot(hash)]; entry != null; entry = entry.next) {
            if (entry.hash == hash && Arrays.equals(entry.piece, 0, entry.piece.length, text, start, end)) {
                return entry.meaning;
            }
        }
        return null;
    }

    public T put(byte[] text, int start, int end, T meaning) {
        bytes += end - start + BYTES_PER_ENTRY;
        if (bytes > MOST_BYTES) {
            Arrays.fill(table, null);
            entries = 0;
            bytes = 0;
        }
        if (++entries > table.length / 2) {
            grow();
        }
        link(new Entry<>(hash(text, start, end), Arrays.copyOfRange(text, start, end), meaning));
        return meaning;
    }

    private void grow() {
        @Nullable Entry<T>[] old = table;
        table = newTable(old.length * 4);
        for (Entry<T> first : old) {
            for (Entry<T> entry = first; entry != null; ) {
                Entry<T> following = entry.next;
                link(entry);
                entry = following;
            }
        }
    }

    private void link(Entry<T> entry) {
        entry.next = table[slot(entry.hash)];
        table[slot(entry.hash)] = entry;
    }

    private int slot(long hash) {
        return (int) (hash >>> 40) & (table.length - 1);
    }

    private static long hash(byte[] text, int start, int end) {
        long hash = (long) end - start;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = (hash ^ hash >>> 29 ^ ByteLines.word(text, at)) * MIXER;
        }
        long rest = ByteLines.word(text, at) & ((1L << ((end - at) * Byte.SIZE)) - 1);
        return (hash ^ hash >>> 29 ^ rest) * MIXER;
    }

    @SuppressWarnings("unchecked") // arrays have no type arguments
    private static <T> @Nullable Entry<T>[] newTable(int size) {
        return (Entry<T>[]) new Entry<?>[size];
    }
}
