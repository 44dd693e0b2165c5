package offbox.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;

/** Writes archives that no tar program would. */
final class Tar {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final TarArchiveOutputStream out = new TarArchiveOutputStream(bytes, TarEntries.BLOCK);

    Tar() {
        this(TarArchiveOutputStream.LONGFILE_GNU);
    }

    Tar(int longNames) {
        out.setLongFileMode(longNames);
    }

    Tar file(String name, String content) throws IOException {
        return file(name, content.getBytes(UTF_8));
    }

    Tar file(String name, byte[] content) throws IOException {
        TarArchiveEntry entry = entry(name, TarConstants.LF_NORMAL);
        entry.setSize(content.length);
        out.putArchiveEntry(entry);
        out.write(content);
        out.closeArchiveEntry();
        return this;
    }

    Tar symbolicLink(String name, String target) throws IOException {
        return link(name, target, TarConstants.LF_SYMLINK);
    }

    Tar hardLink(String name, String target) throws IOException {
        return link(name, target, TarConstants.LF_LINK);
    }

    byte[] bytes() throws IOException {
        out.close();
        return bytes.toByteArray();
    }

    /** One header, whatever follows it. */
    static byte[] header(String name, byte type, long size) throws IOException {
        TarArchiveEntry entry = entry(name, type);
        entry.setSize(size);
        byte[] header = new byte[TarEntries.BLOCK];
        entry.writeEntryHeader(header, ZipEncodingHelper.getZipEncoding(UTF_8), true);
        return header;
    }

    private Tar link(String name, String target, byte type) throws IOException {
        TarArchiveEntry entry = entry(name, type);
        entry.setLinkName(target);
        out.putArchiveEntry(entry);
        out.closeArchiveEntry();
        return this;
    }

    private static TarArchiveEntry entry(String name, byte type) {
        TarArchiveEntry entry = new TarArchiveEntry(name, type, true);
        entry.setModTime(0);
        return entry;
    }
}
