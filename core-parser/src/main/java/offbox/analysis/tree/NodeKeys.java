package offbox.analysis.tree;

import java.util.List;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/**
 * What tells the nodes of a tree apart. By function, a key is twice the function id, plus one if it is inlined. By
 * frame, it is the frame id, and the stand-ins of binaries follow the frames.
 */
public final class NodeKeys {
    private final FunctionTable functions;
    private final List<StackFrame> frames;
    private final boolean byFrame;

    public NodeKeys(FunctionTable functions, List<StackFrame> frames, boolean byFrame) {
        this.functions = functions;
        this.frames = frames;
        this.byFrame = byFrame;
    }

    public FunctionTable functions() {
        return functions;
    }

    public int count() {
        return byFrame ? frames.size() + functions.size() - functions.standIn(0) : functions.size() * 2;
    }

    int ofFrame(int frameId) {
        StackFrame frame = frames.get(frameId);
        return byFrame ? frameId : frame.function() * 2 + (frame.inlined() ? 1 : 0);
    }

    int ofBinary(int binary) {
        return ofStandIn(functions.standIn(binary));
    }

    int ofOtherCode() {
        return ofStandIn(functions.otherCode());
    }

    private int ofStandIn(int function) {
        return byFrame ? frames.size() + function - functions.standIn(0) : function * 2;
    }

    public int function(int key) {
        if (!byFrame) {
            return key >> 1;
        }
        return key < frames.size() ? frames.get(key).function() : functions.standIn(key - frames.size());
    }

    boolean inlined(int key) {
        return byFrame ? key < frames.size() && frames.get(key).inlined() : (key & 1) != 0;
    }

    @Nullable
    public StackFrame frame(int key) {
        return byFrame && key < frames.size() ? frames.get(key) : null;
    }

    /** Each key's place among siblings. */
    int[] ranks() {
        int[] ranks = new int[count()];
        int[] functionRanks = byFrame ? new int[0] : functions.ranks();
        for (int key = 0; key < ranks.length; key++) {
            ranks[key] = byFrame ? key : functionRanks[key >> 1] * 2 + (key & 1);
        }
        return ranks;
    }

    /** For each key, one that all functions of the same short name share, inlined or not. */
    int[] namesakes() {
        int[] ranks = functions.ranks();
        int[] byRank = new int[ranks.length];
        for (int function = 0; function < ranks.length; function++) {
            byRank[ranks[function]] = function;
        }
        int[] shared = new int[count()];
        int first = FunctionTable.NONE;
        for (int function : byRank) {
            if (first == FunctionTable.NONE
                    || !functions
                            .get(first)
                            .name()
                            .equals(functions.get(function).name())) {
                first = function;
            }
            shared[function * 2] = first * 2;
            shared[function * 2 + 1] = first * 2;
        }
        return shared;
    }
}
