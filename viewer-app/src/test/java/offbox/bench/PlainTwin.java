package offbox.bench;

import com.github.luben.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;

/** Turns a little-endian recording made with -z into the same one without, which perf itself cannot. */
final class PlainTwin {
    private static final int COMPRESSED = 81;
    private static final int COMPRESSED2 = 83;
    private static final byte[] LAST_BLOCK = {1, 0, 0};

    private PlainTwin() {}

    /** The compressed stream alone goes to {@code stream}, closed so that zstd takes it. */
    static void write(Path packed, Path twin, Path stream) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(packed)).order(ByteOrder.LITTLE_ENDIAN);
        int start = file.getInt(40);
        int end = start + file.getInt(48);
        Files.deleteIfExists(twin);
        try (RandomAccessFile out = new RandomAccessFile(twin.toFile(), "rw")) {
            out.seek(start);
            try (OutputStream payloads = Files.newOutputStream(stream)) {
                for (int at = start; at < end; at += file.getChar(at + 6)) {
                    switch (file.getInt(at)) {
                        case COMPRESSED -> payloads.write(file.array(), at + 8, file.getChar(at + 6) - 8);
                        case COMPRESSED2 -> payloads.write(file.array(), at + 16, file.getInt(at + 8));
                        default -> out.write(file.array(), at, file.getChar(at + 6));
                    }
                }
                payloads.write(LAST_BLOCK);
            }
            try (InputStream records = new ZstdInputStream(Files.newInputStream(stream))) {
                records.transferTo(Channels.newOutputStream(out.getChannel()));
            }
            long growth = out.getFilePointer() - end;
            file.putLong(48, end - start + growth);
            for (int feature = 0; feature < Long.bitCount(file.getLong(72)); feature++) {
                file.putLong(end + 16 * feature, file.getLong(end + 16 * feature) + growth);
            }
            out.write(file.array(), end, file.limit() - end);
            out.seek(0);
            out.write(file.array(), 0, start);
        }
    }
}
