package offbox.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;

/** The outer layer of a saved profile: magic, version, named and compressed sections, checksum. */
final class Envelope {
    /** The high bit and the line feed show up a transfer that took the file for text. */
    private static final byte[] MAGIC = {(byte) 0x89, 'O', 'F', 'F', 'B', 'O', 'X', '\n'};

    private static final int HEADER_BYTES = MAGIC.length + Integer.BYTES;
    private static final int TAG_BYTES = 4;
    private static final int CHECKSUM_BYTES = 4;
    private static final int DEFLATE_BEST_RATIO = 1032;

    private record Section(long unpackedSize, Bytes packed) {}

    private final Bytes file;
    private final Map<String, Section> sections = new HashMap<>();

    /** Checks the checksum, which every version keeps in the same place. */
    Envelope(Bytes file) {
        this.file = file;
        long covered = file.size() - CHECKSUM_BYTES;
        if (covered < HEADER_BYTES) {
            throw new MalformedException("it ends inside its header");
        }
        CRC32 checksum = new CRC32();
        checksum.update(file.buffer(0, covered));
        if (checksum.getValue() != file.u32(covered)) {
            throw new MalformedException("its checksum does not match, so it was cut off or changed");
        }
    }

    static boolean hasMagic(Bytes head) {
        return head.holds(0, MAGIC.length) && Arrays.equals(head.copy(0, MAGIC.length), MAGIC);
    }

    long version() {
        return file.u32(MAGIC.length);
    }

    /** The unpacked bytes of a section. Sections that nobody asks for are passed over. */
    ColumnReader section(String tag) {
        if (sections.isEmpty()) {
            index();
        }
        Section section = sections.get(tag);
        if (section == null) {
            throw new MalformedException("it has no " + tag + " section");
        }
        return new ColumnReader(inflate(section));
    }

    private void index() {
        Cursor cursor = file.slice(0, file.size() - CHECKSUM_BYTES).cursor(HEADER_BYTES);
        while (cursor.remaining() > 0) {
            String tag = new String(cursor.bytes(TAG_BYTES).copy(0, TAG_BYTES), ISO_8859_1);
            long unpackedSize = cursor.u32();
            sections.put(tag, new Section(unpackedSize, cursor.bytes(cursor.u32())));
        }
    }

    private static byte[] inflate(Section section) {
        long packedSize = section.packed().size();
        if (section.unpackedSize() > Math.min(ColumnWriter.MAX_BYTES, packedSize * DEFLATE_BEST_RATIO)) {
            throw new MalformedException("a section claims more bytes than it can hold");
        }
        byte[] unpacked = new byte[(int) section.unpackedSize()];
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(section.packed().buffer(0, packedSize));
            if (inflater.inflate(unpacked) != unpacked.length) {
                throw new MalformedException("a section is shorter than it claims");
            }
            return unpacked;
        } catch (DataFormatException e) {
            throw new MalformedException("a section cannot be unpacked", e);
        } finally {
            inflater.end();
        }
    }

    static final class Writer {
        private final CheckedOutputStream out;

        Writer(OutputStream out, int version) throws IOException {
            this.out = new CheckedOutputStream(out, new CRC32());
            this.out.write(MAGIC);
            u32(version);
        }

        void section(String tag, ColumnWriter content) throws IOException {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            Deflater deflater = new Deflater();
            try (OutputStream packer = new DeflaterOutputStream(packed, deflater, 1 << 16)) {
                content.writeTo(packer);
            } finally {
                deflater.end();
            }
            out.write(tag.getBytes(ISO_8859_1));
            u32(content.size());
            u32(packed.size());
            packed.writeTo(out);
        }

        void finish() throws IOException {
            u32((int) out.getChecksum().getValue());
            out.flush();
        }

        private void u32(int value) throws IOException {
            out.write(ByteBuffer.allocate(Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(value)
                    .array());
        }
    }
}
