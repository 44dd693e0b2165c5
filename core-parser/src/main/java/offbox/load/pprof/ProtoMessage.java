package offbox.load.pprof;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fields of one inner message of a protocol buffer, by their numbers. It is filled again for each message. */
final class ProtoMessage {
    private static final int FIELDS = 11;

    private final LongArrayList[] numbers = new LongArrayList[FIELDS];

    /** The field that holds further messages; in any other, bytes are packed numbers. */
    private final int nestedField;

    private final List<ProtoMessage> nested = new ArrayList<>();
    private int nestedCount;

    ProtoMessage(int nestedField) {
        this.nestedField = nestedField;
        Arrays.setAll(numbers, field -> new LongArrayList());
    }

    ProtoMessage read(CodedInputStream in) throws IOException {
        for (LongArrayList field : numbers) {
            field.clear();
        }
        nestedCount = 0;
        int outerLimit = in.pushLimit(in.readRawVarint32());
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            int field = WireFormat.getTagFieldNumber(tag);
            int type = WireFormat.getTagWireType(tag);
            if (field < FIELDS && type == WireFormat.WIRETYPE_VARINT) {
                numbers[field].add(in.readInt64());
            } else if (field >= FIELDS || type != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                in.skipField(tag);
            } else if (field == nestedField) {
                if (nestedCount == nested.size()) {
                    nested.add(new ProtoMessage(0));
                }
                nested.get(nestedCount++).read(in);
            } else {
                readPacked(in, numbers[field]);
            }
        }
        if (in.getBytesUntilLimit() > 0) {
            throw new EOFException();
        }
        in.popLimit(outerLimit);
        return this;
    }

    private static void readPacked(CodedInputStream in, LongArrayList into) throws IOException {
        int outerLimit = in.pushLimit(in.readRawVarint32());
        while (in.getBytesUntilLimit() > 0) {
            into.add(in.readInt64());
        }
        in.popLimit(outerLimit);
    }

    /** 0 for a field that is left out. */
    long number(int field) {
        return numbers[field].isEmpty() ? 0 : numbers[field].topLong();
    }

    LongArrayList numbers(int field) {
        return numbers[field];
    }

    List<ProtoMessage> nested() {
        return nested.subList(0, nestedCount);
    }
}
