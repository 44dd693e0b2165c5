package offbox.analysis.tree;

import java.util.List;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/**
 * What tells the nodes of a tree apart. By function, a label is twice the function id, plus one if it is inlined. By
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
        return byFrame ? frames.size() + binary : functions.standIn(binary) * 2;
    }

    public int function(int label) {
        if (!byFrame) {
            return label >> 1;
        }
        return label < frames.size() ? frames.get(label).function() : functions.standIn(label - frames.size());
    }

    boolean inlined(int label) {
        return byFrame ? label < frames.size() && frames.get(label).inlined() : (label & 1) != 0;
    }

    @Nullable
    public StackFrame frame(int label) {
        return byFrame && label < frames.size() ? frames.get(label) : null;
    }

    /** Each label's place among siblings, for these labels and {@code extra} more that follow them. */
    int[] ranks(int extra) {
        int[] ranks = new int[count() + extra];
        int[] functionRanks = byFrame ? new int[0] : functions.ranks();
        for (int label = 0; label < ranks.length; label++) {
            ranks[label] = label >> 1 < functionRanks.length ? functionRanks[label >> 1] * 2 + (label & 1) : label;
        }
        return ranks;
    }

    /** For each label, one that all functions of the same short name share, inlined or not. */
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
