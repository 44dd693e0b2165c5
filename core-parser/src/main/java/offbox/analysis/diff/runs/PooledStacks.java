package offbox.analysis.diff.runs;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/** The stacks of many runs of one build in one table, without addresses and lines, so that it hardly grows by a run. */
final class PooledStacks {
    private static final int NOT_YET = -2;

    private record FunctionKey(Function.Kind kind, String fullName, int binary) {}

    private final List<Binary> binaries = new ArrayList<>();
    private final Map<String, Integer> binaryIds = new HashMap<>();
    private final List<Function> functions = new ArrayList<>();
    private final Map<FunctionKey, Integer> functionIds = new HashMap<>();
    private final List<StackFrame> frames = new ArrayList<>();
    private final Map<StackFrame, Integer> frameIds = new HashMap<>();
    private final Long2IntOpenHashMap stackIds = new Long2IntOpenHashMap();
    private final StackTable.Builder stacks = new StackTable.Builder();

    /** Leads from the ids of a run's stacks to pooled ones. Only the stacks that it is asked for are added. */
    IntUnaryOperator adopt(Profile run) {
        StackTable own = run.stacks();
        int[] pooledFrames = new int[own.frames().size()];
        int[] pooledStacks = new int[own.size()];
        Arrays.fill(pooledFrames, NOT_YET);
        Arrays.fill(pooledStacks, NOT_YET);
        IntArrayList path = new IntArrayList();
        return leaf -> {
            int known = leaf;
            for (; known != StackTable.NONE && pooledStacks[known] == NOT_YET; known = own.parent(known)) {
                path.push(known);
            }
            int pooled = known == StackTable.NONE ? known : pooledStacks[known];
            while (!path.isEmpty()) {
                int stack = path.popInt();
                if (pooledFrames[own.frameId(stack)] == NOT_YET) {
                    pooledFrames[own.frameId(stack)] = frame(run, own.frame(stack));
                }
                pooled = stack(pooled, pooledFrames[own.frameId(stack)]);
                pooledStacks[stack] = pooled;
            }
            return pooled;
        };
    }

    List<Binary> binaries() {
        return binaries;
    }

    /** Once, after the last run. */
    StackTable build() {
        functions.forEach(stacks::function);
        frames.forEach(stacks::addFrame);
        return stacks.build();
    }

    private int stack(int parent, int frame) {
        long key = (long) parent << Integer.SIZE | frame;
        int stack = stackIds.getOrDefault(key, NOT_YET);
        if (stack == NOT_YET) {
            stack = stacks.addStack(parent, frame);
            stackIds.put(key, stack);
        }
        return stack;
    }

    private int frame(Profile run, StackFrame frame) {
        int function = function(run, run.stacks().functions().get(frame.function()));
        return frameIds.computeIfAbsent(
                new StackFrame(function, 0, frame.inlined(), false, frame.file(), 0, frame.symbol()), added -> {
                    frames.add(added);
                    return frames.size() - 1;
                });
    }

    private int function(Profile run, Function own) {
        int binary = own.binary() == Function.NO_BINARY
                ? own.binary()
                : binary(run.binaries().get(own.binary()));
        // Code without names is compared as one row for each binary anyway.
        Function function = own.kind() == Function.Kind.UNNAMED && binary != Function.NO_BINARY
                ? new Function(
                        own.kind(),
                        binaries.get(binary).name(),
                        binaries.get(binary).name(),
                        binary)
                : new Function(own.kind(), own.name(), own.fullName(), binary);
        int id = functionIds.computeIfAbsent(new FunctionKey(function.kind(), function.fullName(), binary), key -> {
            functions.add(function);
            return functions.size() - 1;
        });
        // A short name grows in a run that has namesakes of it.
        if (function.name().length() > functions.get(id).name().length()) {
            functions.set(id, function);
        }
        return id;
    }

    /** The files of JIT code are named after their processes. */
    private int binary(Binary binary) {
        boolean jit = binary.recorded().kind() == RecordedBinary.Kind.JIT
                || binary.name().startsWith("jitted-");
        return binaryIds.computeIfAbsent(jit ? "[jit]" : binary.name(), key -> {
            binaries.add(binary);
            return binaries.size() - 1;
        });
    }
}
