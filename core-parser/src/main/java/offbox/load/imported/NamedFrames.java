package offbox.load.imported;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** Builds the binaries, functions and stacks of a profile whose frames another tool has named. */
public final class NamedFrames {
    public static final String KERNEL = "[kernel.kallsyms]";

    private static final Pattern KERNEL_PATH =
            Pattern.compile("\\[(guest\\.)?kernel\\b.*|(.*/)?vmlinu[xz][^/]*|/proc/kcore");
    private static final Pattern MODULE_PATH =
            Pattern.compile(".*\\.ko(\\.\\w+)?|\\[(?!heap|stack|anon|vdso|vsyscall|vectors|sigpage|uprobes)\\w+]");
    private static final Pattern JIT_PATH =
            Pattern.compile(".*/perf-\\d+\\.map|.*/jitted-\\d+-\\d+\\.so|//anon|\\[JIT].*");
    private static final Pattern BINARY_AND_OFFSET = Pattern.compile("\\+0x\\p{XDigit}+$");

    private final StackTable.Builder stacks = new StackTable.Builder();
    private final List<RecordedBinary> binaries = new ArrayList<>();
    private final Map<String, Integer> binaryIds = new HashMap<>();
    private final Map<StackFrame, Integer> frameIds = new HashMap<>();
    private final Long2IntOpenHashMap stackIds = new Long2IntOpenHashMap();
    private final BitSet incomplete = new BitSet();
    private final BitSet named = new BitSet();
    private final BitSet withLines = new BitSet();
    private int incompleteFunction = StackTable.NONE;
    private int incompleteFrame = StackTable.NONE;

    public NamedFrames() {
        stackIds.defaultReturnValue(StackTable.NONE);
    }

    /** The index of the binary at this path; {@link Function#NO_BINARY} for a path that says there is none. */
    public int binary(String path, @Nullable BuildId id) {
        if (path.isEmpty() || path.equals(Function.UNKNOWN.name())) {
            return Function.NO_BINARY;
        }
        Integer known = binaryIds.get(path);
        if (known == null) {
            known = binaries.size();
            binaryIds.put(path, known);
            binaries.add(new RecordedBinary(kindOf(path), path, id, 0, 0, Long.BYTES, 0, 0, 0, null));
        }
        return known;
    }

    private static RecordedBinary.Kind kindOf(String path) {
        if (KERNEL_PATH.matcher(path).matches()) {
            return RecordedBinary.Kind.KERNEL;
        }
        if (JIT_PATH.matcher(path).matches()) {
            return RecordedBinary.Kind.JIT;
        }
        if (MODULE_PATH.matcher(path).matches()) {
            return RecordedBinary.Kind.MODULE;
        }
        if (path.startsWith("bpf_prog_")) {
            return RecordedBinary.Kind.BPF;
        }
        return path.startsWith("[vdso") ? RecordedBinary.Kind.VDSO : RecordedBinary.Kind.USER;
    }

    public RecordedBinary recorded(int binary) {
        return binaries.get(binary);
    }

    /** The markers that Offbox exports keep their meaning, and a name that is still mangled is made readable. */
    public int function(String name, String fullName, int binary) {
        if (name.equals(Function.INCOMPLETE.name())) {
            incompleteFunction = stacks.function(Function.INCOMPLETE);
            return incompleteFunction;
        }
        if (name.equals(Function.GAP.name())) {
            return stacks.function(Function.GAP);
        }
        if (name.equals(Function.UNKNOWN.name())
                || BINARY_AND_OFFSET.matcher(name).find()) {
            return unnamed(name, binary);
        }
        if (binary != Function.NO_BINARY) {
            named.set(binary);
        }
        Demangled readable = isMangled(name)
                ? Demangler.demangle(name)
                : new Demangled(
                        isMangled(fullName) ? Demangler.demangle(fullName).full() : fullName, name);
        return stacks.function(new Function(Function.Kind.NAMED, readable.brief(), readable.full(), binary));
    }

    private static boolean isMangled(String name) {
        return name.startsWith("_Z") || name.startsWith("_R");
    }

    public int unnamed(String name, int binary) {
        return stacks.function(new Function(Function.Kind.UNNAMED, name, name, binary));
    }

    /** The binary is that of the frame's function. */
    public int frame(StackFrame frame, int binary) {
        if (frame.line() > 0 && binary != Function.NO_BINARY) {
            withLines.set(binary);
        }
        boolean marker = frame.function() == incompleteFunction;
        int id = frameIds.computeIfAbsent(marker ? StackFrame.of(incompleteFunction) : frame, stacks::addFrame);
        incompleteFrame = marker ? id : incompleteFrame;
        return id;
    }

    /** The frame of a function of which only the name is known. */
    public int frame(String name, int binary) {
        return frame(StackFrame.of(function(name, name, binary)), binary);
    }

    /** The stack in which {@code parent} calls a frame. {@link Function#INCOMPLETE} can only be a root. */
    public int stack(int parent, int frame) {
        long key = (long) parent << Integer.SIZE | frame;
        int stack = stackIds.get(key);
        if (stack == StackTable.NONE) {
            boolean root = parent == StackTable.NONE;
            stack = frame == incompleteFrame && !root
                    ? stack(parent, frame(Function.GAP.name(), Function.NO_BINARY))
                    : stacks.addStack(parent, frame);
            stackIds.put(key, stack);
            incomplete.set(stack, root ? frame == incompleteFrame : incomplete.get(parent));
        }
        return stack;
    }

    /** Every sample needs a frame. */
    public int orUnknown(int stack) {
        return stack != StackTable.NONE ? stack : stack(stack, frame(Function.UNKNOWN.name(), Function.NO_BINARY));
    }

    public StackQuality quality(int stack) {
        return incomplete.get(stack) ? StackQuality.STOPPED : StackQuality.RECORDED;
    }

    /** Nothing may be added after this. */
    public Profile.Builder toProfile(RecordingInfo info, SampleTable samples) {
        stackIds.clear();
        stackIds.trim();
        List<Binary> imported = new ArrayList<>();
        for (int index = 0; index < binaries.size(); index++) {
            Binary.Names names = withLines.get(index)
                    ? Binary.Names.DEBUG_INFO
                    : named.get(index) ? Binary.Names.SYMBOL_TABLE : Binary.Names.NONE;
            imported.add(new Binary(binaries.get(index), Binary.Status.IMPORTED, names, null, List.of()));
        }
        return new Profile.Builder(info, stacks.build(), samples).binaries(imported);
    }
}
