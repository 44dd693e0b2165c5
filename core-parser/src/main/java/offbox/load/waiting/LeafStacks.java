package offbox.load.waiting;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;
import org.jspecify.annotations.Nullable;

/** Adds the stacks of calls and waits to a profile's: a sample's stack, trimmed, under a leaf that says what it was. */
final class LeafStacks {
    private static final int UNKNOWN = -1;

    private final Profile profile;
    private final StackTable recorded;
    private final boolean wanted;
    /** Frame ids. */
    private final Map<String, Integer> callLeaves = new HashMap<>();

    private final int[] waitLeaves = new int[WaitReason.values().length];
    private final Long2IntOpenHashMap stackOfParentAndLeaf = new Long2IntOpenHashMap();
    /** By sample stack plus one, the last call made there and its stack: one place nearly always makes one call. */
    private final @Nullable String[] lastNames;

    private final int[] lastStacks;
    private StackTable.@Nullable Builder extended;
    private int @Nullable [] userStacks;

    LeafStacks(Profile profile) {
        this.profile = profile;
        recorded = profile.stacks();
        wanted = profile.samples().size() == 0 || recorded.size() > 0;
        lastNames = new String[recorded.size() + 1];
        lastStacks = new int[lastNames.length];
        Arrays.fill(waitLeaves, UNKNOWN);
    }

    int ofCall(int sampleStack, String name) {
        if (!wanted) {
            return StackTable.NONE;
        }
        if (!name.equals(lastNames[sampleStack + 1])) {
            lastNames[sampleStack + 1] = name;
            lastStacks[sampleStack + 1] =
                    stack(sampleStack == StackTable.NONE ? sampleStack : userStacks()[sampleStack], callLeaf(name));
        }
        return lastStacks[sampleStack + 1];
    }

    private int callLeaf(String name) {
        Integer leaf = callLeaves.get(name);
        if (leaf == null) {
            leaf = addLeaf(Function.marker(Function.Kind.SYSCALL, name));
            callLeaves.put(name, leaf);
        }
        return leaf;
    }

    /** A wait keeps its kernel frames, which tell what it was for. The stack may be that of a call. */
    int ofWait(int stack, WaitReason kind) {
        if (!wanted) {
            return StackTable.NONE;
        }
        if (waitLeaves[kind.ordinal()] == UNKNOWN) {
            waitLeaves[kind.ordinal()] = addLeaf(kind.marker());
        }
        int caller = stack;
        while (caller != StackTable.NONE && caller < recorded.size() && isTracingCode(recorded.function(caller))) {
            caller = recorded.parent(caller);
        }
        return stack(caller, waitLeaves[kind.ordinal()]);
    }

    private int addLeaf(Function function) {
        return extended().addFrame(StackFrame.of(extended().function(function)));
    }

    private int stack(int parent, int leaf) {
        long key = (long) parent << Integer.SIZE | leaf;
        int stack = stackOfParentAndLeaf.getOrDefault(key, UNKNOWN);
        if (stack == UNKNOWN) {
            stack = extended().addStack(parent, leaf);
            stackOfParentAndLeaf.put(key, stack);
        }
        return stack;
    }

    StackTable build() {
        return extended == null ? recorded : extended.build();
    }

    private StackTable.Builder extended() {
        if (extended == null) {
            extended = recorded.toBuilder();
        }
        return extended;
    }

    /** For each stack, the part above its outermost kernel frame. */
    private int[] userStacks() {
        if (userStacks == null) {
            userStacks = new int[recorded.size()];
            Arrays.fill(userStacks, StackTable.NONE);
            for (int stack = 0; stack < userStacks.length; stack++) {
                int parent = recorded.parent(stack);
                int above = parent == StackTable.NONE ? parent : userStacks[parent];
                userStacks[stack] = above != parent || inKernel(stack) ? above : stack;
            }
        }
        return userStacks;
    }

    private boolean inKernel(int stack) {
        Function function = recorded.function(stack);
        // Without the kernel's mapping its frames have no binary, but they still lie in the upper half.
        return function.binary() == Function.NO_BINARY ? recorded.frame(stack).address() < 0 : inKernel(function);
    }

    private boolean inKernel(Function function) {
        return function.binary() != Function.NO_BINARY
                && profile.binaries().get(function.binary()).recorded().kind().inKernel();
    }

    private boolean isTracingCode(Function function) {
        return inKernel(function)
                && (function.name().startsWith("perf_trace_") || function.name().startsWith("__traceiter_"));
    }
}
