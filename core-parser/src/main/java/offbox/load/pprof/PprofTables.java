package offbox.load.pprof;

import com.google.protobuf.CodedInputStream;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import offbox.bytes.BuildId;
import offbox.diagnostics.MalformedException;
import offbox.load.imported.NamedFrames;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/** All of a pprof profile but its samples. Names are indexes into its table of strings. */
final class PprofTables {
    // The tags of the message Profile: a field's number times eight, plus two for bytes.
    static final int SAMPLE = 2 << 3 | 2;
    private static final int SAMPLE_TYPE = 1 << 3 | 2;
    private static final int MAPPING = 3 << 3 | 2;
    private static final int LOCATION = 4 << 3 | 2;
    private static final int FUNCTION = 5 << 3 | 2;
    private static final int STRING = 6 << 3 | 2;
    private static final int PERIOD_TYPE = 11 << 3 | 2;
    private static final int PACKED_COMMENTS = 13 << 3 | 2;
    private static final int DEFAULT_TYPE = 14 << 3;

    private static final int LINES_OF_LOCATION = 4;

    record ValueType(long name, long unit) {}

    private record Mapped(long start, long fileOffset, long path, long buildId) {}

    private record Subroutine(long name, long systemName, long file) {}

    /** @param lines a function and a line for each frame, the innermost first */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Place(long mapping, long address, long[] lines) {}

    final List<ValueType> types = new ArrayList<>();
    final NamedFrames frames = new NamedFrames();
    private final List<String> strings = new ArrayList<>();
    private final Long2ObjectOpenHashMap<Mapped> mappings = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Subroutine> functions = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Place> locations = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<int[]> framesOfLocation = new Long2ObjectOpenHashMap<>();
    private long defaultType;
    private int unnamedLocations;

    PprofTables(CodedInputStream in) throws IOException {
        ProtoMessage flat = new ProtoMessage(0);
        ProtoMessage location = new ProtoMessage(LINES_OF_LOCATION);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case SAMPLE_TYPE -> types.add(new ValueType(flat.read(in).number(1), flat.number(2)));
                case MAPPING ->
                    mappings.put(
                            flat.read(in).number(1),
                            new Mapped(flat.number(2), flat.number(4), flat.number(5), flat.number(6)));
                case FUNCTION ->
                    functions.put(
                            flat.read(in).number(1), new Subroutine(flat.number(2), flat.number(3), flat.number(4)));
                case LOCATION -> addLocation(location.read(in));
                case STRING -> strings.add(in.readString());
                case DEFAULT_TYPE -> defaultType = in.readInt64();
                default -> in.skipField(tag);
            }
        }
        if (types.isEmpty() || types.size() > Byte.MAX_VALUE) {
            throw new MalformedException("it has " + types.size() + " sample types");
        }
    }

    /** Whether this can be a field of a profile. */
    static boolean skipIfValid(int tag, CodedInputStream in) throws IOException {
        if (tag == SAMPLE_TYPE || tag == PERIOD_TYPE) {
            // A Perfetto trace starts with the same tag, and has more in it than two numbers.
            CodedInputStream type = in.readBytes().newCodedInput();
            for (int inner = type.readTag(); inner != 0; inner = type.readTag()) {
                if (inner != 1 << 3 && inner != 2 << 3) {
                    return false;
                }
                type.skipField(inner);
            }
            return true;
        }
        boolean bytes = (tag >= SAMPLE && tag <= STRING && tag % 8 == 2) || tag == PACKED_COMMENTS;
        return (bytes || (tag > STRING && tag <= DEFAULT_TYPE + 8 && tag % 8 == 0)) && in.skipField(tag);
    }

    private void addLocation(ProtoMessage location) {
        List<ProtoMessage> nested = location.nested();
        long[] lines = new long[2 * nested.size()];
        for (int index = 0; index < nested.size(); index++) {
            lines[2 * index] = nested.get(index).number(1);
            lines[2 * index + 1] = nested.get(index).number(2);
        }
        locations.put(location.number(1), new Place(location.number(2), location.number(3), lines));
    }

    String string(long index) {
        if (index < 0 || index >= strings.size()) {
            throw new MalformedException("it lacks the string " + index);
        }
        return strings.get((int) index);
    }

    /** The index of the type that pprof shows first. */
    int defaultType() {
        for (int index = 0; index < types.size() && defaultType != 0; index++) {
            if (string(types.get(index).name()).equals(string(defaultType))) {
                return index;
            }
        }
        return types.size() - 1;
    }

    /** How many of the locations that were asked for have an address and no function. */
    int unnamedLocations() {
        return unnamedLocations;
    }

    /** The frames of a location, the outermost first. */
    int[] framesOf(long id) {
        int[] known = framesOfLocation.get(id);
        if (known == null) {
            Place location = locations.remove(id);
            if (location == null) {
                throw new MalformedException("it lacks the location " + id);
            }
            known = resolve(location);
            framesOfLocation.put(id, known);
        }
        return known;
    }

    private int[] resolve(Place location) {
        Mapped mapping = mappings.get(location.mapping());
        int binary = mapping == null ? Function.NO_BINARY : frames.binary(string(mapping.path()), buildId(mapping));
        long[] lines = location.lines();
        if (lines.length == 0) {
            unnamedLocations++;
            String name = mapping == null || binary == Function.NO_BINARY
                    ? "0x" + Long.toHexString(location.address())
                    : frames.recorded(binary).name() + "+0x"
                            + Long.toHexString(location.address() - mapping.start() + mapping.fileOffset());
            return new int[] {
                frames.frame(
                        new StackFrame(frames.unnamed(name, binary), location.address(), false, false, null, 0), binary)
            };
        }
        int[] resolved = new int[lines.length / 2];
        for (int depth = 0; depth < resolved.length; depth++) {
            int at = lines.length - 2 * depth - 2;
            Subroutine function = functions.getOrDefault(lines[at], new Subroutine(0, 0, 0));
            String file = string(function.file());
            int line = (int) Math.max(0, Math.min(lines[at + 1], Integer.MAX_VALUE));
            resolved[depth] = frames.frame(
                    new StackFrame(
                            function(function, binary),
                            location.address(),
                            depth > 0,
                            false,
                            file.isEmpty() ? null : file,
                            line),
                    binary);
        }
        return resolved;
    }

    private int function(Subroutine function, int binary) {
        String name = string(function.name());
        String full = string(function.systemName());
        name = !name.isEmpty() ? name : !full.isEmpty() ? full : Function.UNKNOWN.name();
        return frames.function(name, full.isEmpty() ? name : full, binary);
    }

    private @Nullable BuildId buildId(Mapped mapping) {
        String id = string(mapping.buildId());
        return id.matches("[0-9a-f]{8,128}") && id.length() % 2 == 0 ? new BuildId(id) : null;
    }
}
