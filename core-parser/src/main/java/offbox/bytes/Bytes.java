package offbox.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Function;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * A read-only run of bytes of any length, in one byte order, safe to share between threads. A read outside it throws
 * {@link MalformedException}.
 *
 * <p>A buffer holds under 2 GiB, so a longer run is a row of windows that start 1 GiB apart and overlap: any piece of
 * up to 1 GiB lies whole in the window where it starts.
 */
public final class Bytes {
    public static final Bytes EMPTY = of(new byte[0]);

    private static final int STRIDE_BITS = 30;
    private static final int STRIDE_MASK = (1 << STRIDE_BITS) - 1;

    private final ByteBuffer[] windows;
    private final long size;

    private Bytes(ByteBuffer[] windows, long size) {
        this.windows = windows;
        this.size = size;
    }

    /** Little-endian until {@link #withOrder} says otherwise. The array is not copied. */
    public static Bytes of(byte[] array) {
        return of(ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN));
    }

    /** The buffer's remaining bytes, in its order. */
    public static Bytes of(ByteBuffer buffer) {
        int length = buffer.remaining();
        ByteBuffer[] windows = new ByteBuffer[(length >>> STRIDE_BITS) + 1];
        for (int i = 0; i < windows.length; i++) {
            int start = i << STRIDE_BITS;
            windows[i] = buffer.slice(buffer.position() + start, length - start).order(buffer.order());
        }
        return new Bytes(windows, length);
    }

    /** Maps a whole file, little-endian until {@link #withOrder} says otherwise. */
    public static Bytes map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long size = channel.size();
            ByteBuffer[] windows = new ByteBuffer[(int) (size >>> STRIDE_BITS) + 1];
            for (int i = 0; i < windows.length; i++) {
                long start = (long) i << STRIDE_BITS;
                windows[i] = channel.map(
                                FileChannel.MapMode.READ_ONLY, start, Math.min(size - start, Integer.MAX_VALUE))
                        .order(ByteOrder.LITTLE_ENDIAN);
            }
            return new Bytes(windows, size);
        }
    }

    /**
     * Reads from a file that is about to be renamed or deleted. Windows allows neither while it is mapped, and Java
     * leaves unmapping to the garbage collector.
     *
     * @param reader must keep no part of the bytes, in its result or elsewhere
     */
    public static <T extends @Nullable Object> T peek(Path file, Function<Bytes, T> reader) throws IOException {
        return peek(file, reader, File.separatorChar == '\\');
    }

    static <T extends @Nullable Object> T peek(Path file, Function<Bytes, T> reader, boolean unmap) throws IOException {
        Bytes content = map(file);
        try {
            return reader.apply(content);
        } finally {
            if (unmap) {
                content.unmap();
            }
        }
    }

    private void unmap() {
        try {
            Class<?> type = Class.forName("sun.misc.Unsafe");
            Field instance = type.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            for (ByteBuffer window : windows) {
                type.getMethod("invokeCleaner", ByteBuffer.class).invoke(instance.get(null), window);
            }
        } catch (ReflectiveOperationException e) {
            // A Java without it unmaps later.
        }
    }

    public long size() {
        return size;
    }

    public ByteOrder order() {
        return windows[0].order();
    }

    public Bytes withOrder(ByteOrder order) {
        ByteBuffer[] ordered = new ByteBuffer[windows.length];
        for (int i = 0; i < ordered.length; i++) {
            ordered[i] = windows[i].duplicate().order(order);
        }
        return new Bytes(ordered, size);
    }

    public boolean holds(long offset, long length) {
        return offset >= 0 && length >= 0 && offset <= size - length;
    }

    public Bytes slice(long offset, long length) {
        return of(buffer(offset, length));
    }

    /** A buffer of its own over a piece, for libraries that want one. */
    public ByteBuffer buffer(long offset, long length) {
        ByteBuffer window = window(offset, length);
        if (length > window.limit() - indexInWindow(offset)) {
            throw new MalformedException("a part of " + length + " bytes is too large to read in one piece");
        }
        return window.slice(indexInWindow(offset), (int) length).order(order());
    }

    /** A reader that starts at {@code offset}. Its positions count from the start of these bytes. */
    public Cursor cursor(long offset) {
        return new Cursor(windows[0]).seek(offset);
    }

    public int u8(long offset) {
        return window(offset, 1).get(indexInWindow(offset)) & 0xff;
    }

    public int u16(long offset) {
        return window(offset, 2).getShort(indexInWindow(offset)) & 0xffff;
    }

    public int i32(long offset) {
        return window(offset, 4).getInt(indexInWindow(offset));
    }

    public long u32(long offset) {
        return i32(offset) & 0xffffffffL;
    }

    public long u64(long offset) {
        return window(offset, 8).getLong(indexInWindow(offset));
    }

    /** An unsigned word of 4 or 8 bytes. */
    public long word(long offset, int wordSize) {
        return wordSize == 8 ? u64(offset) : u32(offset);
    }

    public byte[] copy(long offset, long length) {
        ByteBuffer piece = buffer(offset, length);
        byte[] copy = new byte[piece.remaining()];
        piece.get(copy);
        return copy;
    }

    /** The UTF-8 text up to the first NUL, or to the end. */
    public String string(long offset) {
        return string(offset, size - offset);
    }

    /** The UTF-8 text up to the first NUL within {@code maxLength} bytes. */
    public String string(long offset, long maxLength) {
        ByteBuffer window = window(offset, maxLength);
        int start = indexInWindow(offset);
        int limit = (int) Math.min(window.limit(), start + maxLength);
        int end = start;
        while (end < limit && window.get(end) != 0) {
            end++;
        }
        byte[] text = new byte[end - start];
        window.get(start, text);
        return new String(text, UTF_8);
    }

    /**
     * The shared buffer that holds a piece, for loops that must not allocate. Read it with absolute gets only, from
     * {@link #indexInWindow}.
     */
    public ByteBuffer window(long offset, long length) {
        if (!holds(offset, length)) {
            throw outOfBounds(offset, length, size);
        }
        return windows[(int) (offset >>> STRIDE_BITS)];
    }

    public static int indexInWindow(long offset) {
        return (int) offset & STRIDE_MASK;
    }

    static MalformedException outOfBounds(long offset, long length, long size) {
        return new MalformedException(Long.toUnsignedString(length) + " bytes are needed at offset "
                + Long.toUnsignedString(offset) + ", but the data ends at " + size);
    }
}
