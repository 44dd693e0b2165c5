package offbox.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.binaries.Provenance;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.elf.ElfNotes;
import org.jspecify.annotations.Nullable;

/** The running kernel, and the evidence that a recording was made under it. Anywhere but on Linux it has nothing. */
public final class ThisMachine {
    static final String NAME = "this machine";

    private final Source root;
    private final @Nullable Path recording;
    private final String hostname = new String(read("/proc/sys/kernel/hostname"), ISO_8859_1).strip();

    ThisMachine(Source root, @Nullable Path recording) {
        this.root = root;
        this.recording = recording;
    }

    public Source root() {
        return root;
    }

    public boolean made(@Nullable String recordedHostname, @Nullable String recordedRelease) {
        return !hostname.isEmpty()
                && hostname.equals(recordedHostname)
                && System.getProperty("os.version").equals(recordedRelease);
    }

    /** When the recording was made, supposing that it was made here. */
    public RecordingTime timeOf(Provenance provenance) {
        // In this order, a pause between the two only dates the recording later, which turns down no right file.
        long nanos = System.nanoTime();
        long now = System.currentTimeMillis();
        long written = recording == null ? 0 : lastWritten(recording);
        String name = recording == null ? "" : String.valueOf(recording.getFileName());
        String given = provenance.outputName();
        boolean original = given != null && (name.equals(given) || name.equals(given + ".old"));
        return new RecordingTime(written == 0 ? now : written, original, provenance.lastNanos(), now, nanos);
    }

    /** The folder that perf record --threads makes has the time at which it began. */
    private static long lastWritten(Path recording) {
        Path header = recording.resolve("data");
        return (Files.isRegularFile(header) ? header : recording).toFile().lastModified();
    }

    public @Nullable BuildId kernelId() {
        return ElfNotes.buildId(Bytes.of(read("/sys/kernel/notes")).withOrder(ByteOrder.nativeOrder()));
    }

    public List<Candidate> kallsyms() {
        return root.at("/proc/kallsyms");
    }

    /** The vDSO that the kernel gave this process, or null. */
    public @Nullable Bytes vdso() {
        String maps = new String(read("/proc/self/maps"), ISO_8859_1);
        int name = maps.indexOf(" [vdso]\n");
        if (name < 0) {
            return null;
        }
        int line = maps.lastIndexOf('\n', name) + 1;
        int dash = maps.indexOf('-', line);
        long start = Long.parseUnsignedLong(maps, line, dash, 16);
        long end = Long.parseUnsignedLong(maps, dash + 1, maps.indexOf(' ', dash), 16);
        try (RandomAccessFile memory = new RandomAccessFile("/proc/self/mem", "r")) {
            byte[] image = new byte[(int) (end - start)];
            memory.seek(start);
            memory.readFully(image);
            return Bytes.of(image);
        } catch (IOException e) {
            return null;
        }
    }

    /** In large reads and unbuffered: files of /proc may give nothing after a short read, or refuse available(). */
    private static byte[] read(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return in.readAllBytes();
        } catch (IOException e) {
            return new byte[0];
        }
    }
}
