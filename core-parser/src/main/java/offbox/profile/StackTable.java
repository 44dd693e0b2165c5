package offbox.profile;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All stacks of a profile, as a prefix tree: a stack is its leaf frame and the stack of its caller.
 *
 * <p>A parent's id is lower than its children's, so one pass forwards goes from roots to leaves and one pass backwards
 * sums totals. Two ids may spell the same frames. Inlined frames are nodes like any other, and a stack that does not
 * reach its thread's start has {@link Function#INCOMPLETE} as its root.
 */
public final class StackTable {
    /** The parent of a root, and the stack of whatever has none. */
    public static final int NONE = -1;

    private final int size;
    private final int[] parents;
    private final int[] frameIds;
    private final List<StackFrame> frames;
    private final List<Function> functions;

    private StackTable(Builder builder) {
        size = builder.size;
        // A builder only appends, so arrays that are hardly too long can be shared with it.
        boolean snug = builder.parents.length - size <= size / 8;
        parents = snug ? builder.parents : Arrays.copyOf(builder.parents, size);
        frameIds = snug ? builder.frameIds : Arrays.copyOf(builder.frameIds, size);
        frames = List.copyOf(builder.frames);
        functions = List.copyOf(builder.functions);
    }

    public int size() {
        return size;
    }

    public int parent(int stack) {
        return parents[stack];
    }

    /** The leaf's index into {@link #frames()}. */
    public int frameId(int stack) {
        return frameIds[stack];
    }

    public StackFrame frame(int stack) {
        return frames.get(frameIds[stack]);
    }

    public Function function(int stack) {
        return functions.get(frame(stack).function());
    }

    public List<StackFrame> frames() {
        return frames;
    }

    /** No two are equal. */
    public List<Function> functions() {
        return functions;
    }

    /** A stack's frames from the leaf to the root, without the {@link Function#INCOMPLETE} marker. */
    public List<StackFrame> framesOf(int stack) {
        List<StackFrame> path = new ArrayList<>();
        for (int at = stack; at != NONE; at = parents[at]) {
            if (function(at).kind() != Function.Kind.INCOMPLETE) {
                path.add(frame(at));
            }
        }
        return path;
    }

    /** A builder in which every id of this table keeps its meaning. */
    public Builder toBuilder() {
        Builder builder = new Builder();
        functions.forEach(builder::function);
        builder.frames.addAll(frames);
        builder.parents = parents.clone();
        builder.frameIds = frameIds.clone();
        builder.size = size;
        return builder;
    }

    public static final class Builder {
        private final List<Function> functions = new ArrayList<>();
        private final Map<Function, Integer> functionIds = new HashMap<>();
        private final List<StackFrame> frames = new ArrayList<>();
        private final Map<StackFrame, Integer> internedFrames = new HashMap<>();
        private final Long2IntOpenHashMap internedStacks = new Long2IntOpenHashMap();
        private int[] parents = {};
        private int[] frameIds = {};
        private int size;

        public Builder() {}

        public Builder(int expectedStacks) {
            parents = new int[expectedStacks];
            frameIds = new int[expectedStacks];
        }

        /** The id of this function, added if it is new. */
        public int function(Function function) {
            Integer known = functionIds.putIfAbsent(function, functions.size());
            if (known != null) {
                return known;
            }
            functions.add(function);
            return functions.size() - 1;
        }

        /** Adds a frame that the caller knows to be new. */
        public int addFrame(StackFrame frame) {
            frames.add(frame);
            return frames.size() - 1;
        }

        public int frameCount() {
            return frames.size();
        }

        /** Adds a stack that the caller knows to be new. */
        public int addStack(int parent, int frameId) {
            if (size == parents.length) {
                parents = Arrays.copyOf(parents, size + size / 2 + 64);
                frameIds = Arrays.copyOf(frameIds, parents.length);
            }
            parents[size] = parent;
            frameIds[size] = frameId;
            return size++;
        }

        public int size() {
            return size;
        }

        public boolean is(int stack, int parent, int frameId) {
            return parents[stack] == parent && frameIds[stack] == frameId;
        }

        /** The stack in which {@code parent} calls {@code frame}; asked again, it gives the same id. */
        public int stack(int parent, StackFrame frame) {
            int frameId = internedFrames.computeIfAbsent(frame, this::addFrame);
            return internedStacks.computeIfAbsent(((long) parent << 32) | frameId, key -> addStack(parent, frameId));
        }

        public StackTable build() {
            return new StackTable(this);
        }
    }
}
