package offbox.collect;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import offbox.bytes.Bytes;
import offbox.diagnostics.Progress;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Writes a pack: a tar, compressed as its name asks. */
final class PackWriter {
    private static final List<String> ENDINGS =
            List.of(".tar", ".tar.gz", ".tgz", ".tar.zst", ".tzst", ".tar.xz", ".txz", ".tar.bz2", ".tbz2");
    private static final int CHUNK = 1 << 18;
    private static final int QUICK_XZ_PRESET = 2;

    /** For what holds stack memory or the kernel's addresses. */
    private static final int OWNER_ONLY = 0100600;

    private final Progress progress;
    private final FileTime time;
    private long total;
    private long done;

    /** Every member gets {@code time}, and no owner. */
    PackWriter(FileTime time, Progress progress) {
        this.time = time;
        this.progress = progress;
    }

    static boolean isPackName(String name) {
        return ENDINGS.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
    }

    /** Links come last, so that whoever unpacks this never writes through one. Leaves {@code out} open. */
    void write(Map<String, Bytes> files, Map<String, String> links, String name, OutputStream out) throws IOException {
        total = files.values().stream().mapToLong(Bytes::size).sum();
        OutputStream unclosed = new BufferedOutputStream(out, CHUNK) {
            @Override
            public void close() throws IOException {
                flush();
            }
        };
        OutputStream packed = new BufferedOutputStream(compressing(name.toLowerCase(Locale.ROOT), unclosed), CHUNK);
        try (packed) {
            TarArchiveOutputStream tar = new TarArchiveOutputStream(packed, "UTF-8");
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
            for (Map.Entry<String, Bytes> file : files.entrySet()) {
                TarArchiveEntry entry = entry(file.getKey(), TarConstants.LF_NORMAL);
                entry.setSize(file.getValue().size());
                if (file.getKey().startsWith(Packer.RECORDING) || file.getKey().endsWith("/kallsyms")) {
                    entry.setMode(OWNER_ONLY);
                }
                tar.putArchiveEntry(entry);
                copy(file.getValue(), tar);
                tar.closeArchiveEntry();
            }
            for (Map.Entry<String, String> link : links.entrySet()) {
                TarArchiveEntry entry = entry(link.getKey(), TarConstants.LF_SYMLINK);
                entry.setLinkName(link.getValue());
                tar.putArchiveEntry(entry);
                tar.closeArchiveEntry();
            }
            tar.finish();
        }
    }

    /** Any other name gets gzip, which every tar reads. */
    private static OutputStream compressing(String name, OutputStream out) throws IOException {
        if (name.endsWith(".tar")) {
            return out;
        }
        if (name.endsWith("zst")) {
            return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
        }
        if (name.endsWith("xz")) {
            return new XZOutputStream(out, new LZMA2Options(QUICK_XZ_PRESET));
        }
        return name.endsWith("bz2") ? new BZip2CompressorOutputStream(out) : new GZIPOutputStream(out, CHUNK);
    }

    private TarArchiveEntry entry(String path, byte type) {
        TarArchiveEntry entry = new TarArchiveEntry(path, type);
        entry.setModTime(time);
        return entry;
    }

    private void copy(Bytes content, OutputStream out) throws IOException {
        byte[] chunk = new byte[CHUNK];
        for (long offset = 0; offset < content.size(); offset += CHUNK) {
            int length = (int) Math.min(CHUNK, content.size() - offset);
            content.buffer(offset, length).get(chunk, 0, length);
            out.write(chunk, 0, length);
            done += length;
            progress.throwIfCancelled();
            progress.report("Packing", (double) done / total);
        }
    }
}
