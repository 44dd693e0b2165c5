package offbox.analysis.intervals;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.BitSet;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.profile.causes.OwnCode;

/** Finds the {@link CodePlace}s of many stacks, and judges each function only once. For one thread. */
public final class CodePlaces {
    private static final CodePlace NOWHERE = new CodePlace(Callers.NONE, "");

    private final Profile profile;
    private final StackTable stacks;
    private final BitSet judged = new BitSet();
    private final BitSet own = new BitSet();
    private final Long2ObjectOpenHashMap<CodePlace> byFunctions = new Long2ObjectOpenHashMap<>();

    public CodePlaces(Profile profile) {
        this.profile = profile;
        stacks = profile.stacks();
    }

    public CodePlace of(int leaf) {
        int part = leaf;
        while (part != StackTable.NONE && !isOwn(part)) {
            part = stacks.parent(part);
        }
        return endOf(part == StackTable.NONE ? OwnCode.partOf(profile, leaf) : part);
    }

    /** Of a stack that already ends in the program's own code. */
    public CodePlace endOf(int stack) {
        if (stack == StackTable.NONE) {
            return NOWHERE;
        }
        int outer = stack;
        for (int at = stack; stacks.frame(at).inlined() && stacks.parent(at) != StackTable.NONE; ) {
            at = stacks.parent(at);
            outer = isOwn(at) ? at : outer;
        }
        int host = stacks.frame(outer).function();
        long key = (long) host << Integer.SIZE | stacks.frame(stack).function();
        CodePlace place = byFunctions.get(key);
        if (place == null) {
            String inner = stacks.function(stack).name();
            String around = stacks.function(outer).name();
            place = new CodePlace(host, around.equals(inner) ? inner : around + " > " + inner);
            byFunctions.put(key, place);
        }
        return place;
    }

    private boolean isOwn(int stack) {
        int function = stacks.frame(stack).function();
        if (!judged.get(function)) {
            judged.set(function);
            own.set(function, OwnCode.isOwn(profile, stacks.function(stack)));
        }
        return own.get(function);
    }
}
