package offbox.analysis.diff.pairing;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.query.Side;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/**
 * The stacks of both sides in one table, which knows no addresses: a call path has one id, whichever side took it.
 * A function's binary is an index into {@link #binaries()}. A frame is marked as inlined only if both builds agree.
 */
public final class StackPairing {
    private static final int NOT_YET = -1;

    private final BinaryPairing binaries;
    private final Part before;
    private final Part after;
    private final StackTable.Builder builder = new StackTable.Builder();
    /** By twice the function, plus one if inlined. */
    private final int[] frameIds;

    private final Long2IntOpenHashMap stackIds;
    /** By merged function. They tell whose code it is. */
    private final Map<Integer, String> sourceFiles = new HashMap<>();

    private final StackTable merged;

    /** One side, in terms of the merged functions. */
    private final class Part {
        final StackTable stacks;
        final int[] functionOf;
        final int[] mergedStackOf;
        final BitSet called = new BitSet();
        final LongSet calls = new LongOpenHashSet();
        final BitSet binariesWithInlining = new BitSet();
        final BitSet nameless = new BitSet();
        final int[] binaryOf;

        Part(Side side, NamedStacks named, Counterparts names) {
            stacks = named.stacks();
            mergedStackOf = new int[stacks.size()];
            functionOf = new int[stacks.functions().size()];
            binaryOf = new int[functionOf.length];
            for (int index = 0; index < functionOf.length; index++) {
                Function function = mergedFunction(side, stacks.functions().get(index), names.nameOf(side, index));
                functionOf[index] = builder.function(function);
                binaryOf[index] = function.binary();
                String file = named.sourceFile(index);
                if (file != null && function.kind() == Function.Kind.NAMED) {
                    sourceFiles.put(functionOf[index], file);
                }
                nameless.set(index, function.kind() == Function.Kind.UNNAMED);
            }
            for (int stack = 0; stack < stacks.size(); stack++) {
                StackFrame frame = stacks.frame(stack);
                if (!frame.inlined()) {
                    called.set(functionOf[frame.function()]);
                    calls.add(call(stack));
                } else if (binaryOf[frame.function()] != Function.NO_BINARY) {
                    binariesWithInlining.set(binaryOf[frame.function()]);
                }
            }
        }

        /** The caller's function and the leaf's. */
        long call(int stack) {
            int parent = stacks.parent(stack);
            long caller = parent == StackTable.NONE
                    ? -1
                    : functionOf[stacks.frame(parent).function()];
            return caller << Integer.SIZE | functionOf[stacks.frame(stack).function()];
        }

        void merge(Part other, BitSet dissolved) {
            for (int stack = 0; stack < stacks.size(); stack++) {
                int parent = stacks.parent(stack);
                int mergedParent = parent == StackTable.NONE ? parent : mergedStackOf[parent];
                StackFrame frame = stacks.frame(stack);
                int function = functionOf[frame.function()];
                // Where either build calls the function, its cost is its own in both.
                boolean staysInlined = frame.inlined()
                        && called.get(function) == other.called.get(function)
                        && !calls.contains(call(stack))
                        && !other.calls.contains(call(stack));
                int binary = binaryOf[frame.function()];
                boolean otherCannotSeeIt = staysInlined
                        && binary != Function.NO_BINARY
                        && !other.binariesWithInlining.get(binary)
                        && binaries().get(binary).before() != null
                        && binaries().get(binary).after() != null;
                boolean leftOut = mergedParent != StackTable.NONE
                        && (otherCannotSeeIt || dissolved.get(function) || continuesItsCaller(stack));
                mergedStackOf[stack] = leftOut ? mergedParent : stack(mergedParent, function, staysInlined);
            }
        }

        /** "f" that calls "f.part.0" is one frame, and so is a run of code without names. */
        private boolean continuesItsCaller(int stack) {
            int parent = stacks.parent(stack);
            int function = stacks.frame(stack).function();
            return functionOf[function] == functionOf[stacks.frame(parent).function()]
                    && (nameless.get(function)
                            || stacks.frame(stack).continues(stacks.frame(parent))
                            || !stacks.function(stack)
                                    .name()
                                    .equals(stacks.function(parent).name()));
        }
    }

    /** @param dissolved merged functions whose frames are left out, so that their cost becomes their callers' */
    public StackPairing(NamedStacks beforeStacks, NamedStacks afterStacks, BitSet dissolved) {
        binaries = new BinaryPairing(beforeStacks, afterStacks);
        Counterparts names = new Counterparts(beforeStacks, afterStacks, binaries);
        before = new Part(Side.BEFORE, beforeStacks, names);
        after = new Part(Side.AFTER, afterStacks, names);
        frameIds = new int[2 * (before.functionOf.length + after.functionOf.length)];
        Arrays.fill(frameIds, NOT_YET);
        stackIds = new Long2IntOpenHashMap(Math.max(before.stacks.size(), after.stacks.size()));
        before.merge(after, dissolved);
        after.merge(before, dissolved);
        merged = builder.build();
    }

    public StackTable merged() {
        return merged;
    }

    public List<BinaryPair> binaries() {
        return binaries.pairs();
    }

    public int mergedStack(Side side, int stack) {
        return side.of(before, after).mergedStackOf[stack];
    }

    /** The first of a side's own functions that became this merged one, or -1. */
    public int ownFunction(Side side, int merged) {
        int[] functionOf = side.of(before, after).functionOf;
        for (int function = 0; function < functionOf.length; function++) {
            if (functionOf[function] == merged) {
                return function;
            }
        }
        return -1;
    }

    /** Whether the side's symbols show inlined functions in this binary. */
    public boolean showsInlining(Side side, int binary) {
        return binary != Function.NO_BINARY
                && side.of(before, after).binariesWithInlining.get(binary);
    }

    private int stack(int parent, int function, boolean inlined) {
        int slot = 2 * function + (inlined ? 1 : 0);
        if (frameIds[slot] == NOT_YET) {
            frameIds[slot] =
                    builder.addFrame(new StackFrame(function, 0, inlined, false, sourceFiles.get(function), 0));
        }
        long key = (long) parent << Integer.SIZE | slot;
        int stack = stackIds.getOrDefault(key, NOT_YET);
        if (stack == NOT_YET) {
            stack = builder.addStack(parent, frameIds[slot]);
            stackIds.put(key, stack);
        }
        return stack;
    }

    private Function mergedFunction(Side side, Function function, String stableName) {
        int binary = binaries.pairOf(side, function.binary());
        if (binary != Function.NO_BINARY) {
            BinaryPair pair = binaries().get(binary);
            if (function.kind() == Function.Kind.UNNAMED || pair.lacksNames() != null) {
                String file = pair.shown().name();
                String name = file.startsWith("[") ? file : "[" + file + "]";
                return new Function(Function.Kind.UNNAMED, name, name, binary);
            }
        }
        return new Function(function.kind(), stableName, stableName, binary);
    }
}
