package offbox.perfdata.simpleperf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import offbox.elf.Symbol;

/** Reads simpleperf's lists of files and symbols: each entry after its length, in a layout of its own or as protobuf. */
final class FileSections {
    private static final int VARINT = WireFormat.WIRETYPE_VARINT;
    private static final int NESTED = WireFormat.WIRETYPE_LENGTH_DELIMITED;

    private FileSections() {}

    static void read(Bytes section, boolean protobuf, Consumer<EmbeddedFile> taker) {
        Cursor entries = section.cursor(0);
        while (entries.remaining() > 0) {
            Bytes entry = entries.bytes(entries.u32());
            try {
                taker.accept(protobuf ? message(entry) : plain(entry.cursor(0)));
            } catch (IOException e) {
                throw new MalformedException("a list of symbols is no protocol buffer");
            }
        }
    }

    private static EmbeddedFile plain(Cursor in) {
        String path = in.string();
        int type = in.i32();
        long address = in.u64();
        List<Symbol> symbols = new ArrayList<>();
        for (int left = in.count(in.u32(), 13); left > 0; left--) {
            long start = in.u64();
            long size = in.u32();
            symbols.add(new Symbol(in.string(), start, size));
        }
        boolean hasOffset = type != EmbeddedFile.DEX && in.remaining() >= Long.BYTES;
        return file(path, type, address, hasOffset ? in.u64() : EmbeddedFile.UNKNOWN_OFFSET, symbols);
    }

    private static EmbeddedFile message(Bytes entry) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(entry.copy(0, entry.size()));
        String path = "";
        int type = 0;
        long address = 0;
        long offset = EmbeddedFile.UNKNOWN_OFFSET;
        List<Symbol> symbols = new ArrayList<>();
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case 1 << 3 | NESTED -> path = in.readString();
                case 2 << 3 | VARINT -> type = in.readUInt32();
                case 3 << 3 | VARINT -> address = in.readUInt64();
                case 4 << 3 | NESTED -> symbols.add(symbol(in.readBytes().newCodedInput()));
                case 6 << 3 | NESTED, 7 << 3 | NESTED ->
                    offset = onlyNumber(in.readBytes().newCodedInput());
                default -> in.skipField(tag);
            }
        }
        return file(path, type, address, offset, symbols);
    }

    private static Symbol symbol(CodedInputStream in) throws IOException {
        long start = 0;
        long size = 0;
        String name = "";
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case 1 << 3 | VARINT -> start = in.readUInt64();
                case 2 << 3 | VARINT -> size = in.readUInt64();
                case 3 << 3 | NESTED -> name = in.readString();
                default -> in.skipField(tag);
            }
        }
        return new Symbol(name, start, size);
    }

    /** A field that is 0 is not written. */
    private static long onlyNumber(CodedInputStream in) throws IOException {
        return in.readTag() == (1 << 3 | VARINT) ? in.readUInt64() : 0;
    }

    private static EmbeddedFile file(String path, int type, long address, long offset, List<Symbol> symbols) {
        EmbeddedFile file = new EmbeddedFile(path, type, address, offset);
        symbols.forEach(file::add);
        return file;
    }
}
