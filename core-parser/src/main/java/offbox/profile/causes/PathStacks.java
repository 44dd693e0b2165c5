package offbox.profile.causes;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;

/** Spells trails as stacks, which it adds to a profile's: each awaited thread's stack on top of its waiter's. */
final class PathStacks {
    /** Once so many stacks have been added, chains that need yet more end in an unknown. */
    private static final int MOST_ADDED = 3_000_000;

    private static final int ABSENT = -2;
    private final Profile profile;
    private final StackTable recorded;
    private final StackTable.Builder extended;
    private final Long2IntOpenHashMap children = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap grafts = new Long2IntOpenHashMap();
    private final Int2IntOpenHashMap ownParts = new Int2IntOpenHashMap();
    private final IntArrayList frames = new IntArrayList();
    private final BitSet incomplete = new BitSet();
    private final Map<Function, Integer> markerFrames = new HashMap<>();
    private final int[] waitingFor;
    private final int preempted;
    private final int running;
    private final int unknown;
    private final int gap;

    PathStacks(Profile profile) {
        this.profile = profile;
        recorded = profile.stacks();
        extended = recorded.toBuilder();
        for (int frame = 0; frame < recorded.frames().size(); frame++) {
            incomplete.set(
                    frame,
                    recorded.functions()
                                    .get(recorded.frames().get(frame).function())
                                    .kind()
                            == Function.Kind.INCOMPLETE);
        }
        children.defaultReturnValue(ABSENT);
        grafts.defaultReturnValue(ABSENT);
        waitingFor = new int[profile.threads().size()];
        Arrays.fill(waitingFor, ABSENT);
        preempted = frameOf(WaitReason.PREEMPTED.marker());
        running = frameOf(CriticalPath.RUNNING);
        unknown = frameOf(CriticalPath.UNKNOWN_CAUSE);
        gap = frameOf(Function.GAP);
    }

    int of(Trail trail) {
        int last = trail.hops - 1;
        if (last > 0 && extended.size() - recorded.size() > MOST_ADDED) {
            return child(trail.stacks[0], unknown);
        }
        int stack = StackTable.NONE;
        for (int hop = 0; hop < last; hop++) {
            stack = child(graft(stack, withoutReason(trail.stacks[hop])), waitingFor(trail.threads[hop + 1]));
        }
        int own = trail.stacks[last];
        return switch (trail.ending) {
            case WAITING -> graft(stack, own);
            case PREEMPTED -> child(graft(stack, withoutReason(own)), preempted);
            case UNKNOWN -> child(trail.unsampled ? stack : graft(stack, own), unknown);
            case RUNNING -> trail.unsampled ? child(graft(stack, ownPart(own)), running) : graft(stack, own);
        };
    }

    StackTable build() {
        return extended.build();
    }

    private int withoutReason(int stackOfWait) {
        return stackOfWait == StackTable.NONE ? stackOfWait : recorded.parent(stackOfWait);
    }

    private int ownPart(int stack) {
        int part = ownParts.getOrDefault(stack, ABSENT);
        if (part == ABSENT) {
            part = OwnCode.partOf(profile, stack);
            ownParts.put(stack, part);
        }
        return part;
    }
    /** The frames of a recorded stack on top of another stack. */
    private int graft(int base, int stack) {
        if (base == StackTable.NONE) {
            return stack;
        }
        int grafted = grafts.get(pair(base, stack));
        if (grafted == ABSENT) {
            for (int at = stack; at != StackTable.NONE; at = recorded.parent(at)) {
                frames.add(recorded.frameId(at));
            }
            // Only a root may say that a stack is incomplete.
            if (!frames.isEmpty() && incomplete.get(frames.topInt())) {
                frames.set(frames.size() - 1, gap);
            }
            for (grafted = base; !frames.isEmpty(); ) {
                grafted = child(grafted, frames.popInt());
            }
            grafts.put(pair(base, stack), grafted);
        }
        return grafted;
    }

    /** An added stack that directly follows its parent, as most do, is found there and not in the map. */
    private int child(int parent, int frame) {
        if (parent >= recorded.size()) {
            if (parent + 1 == extended.size()) {
                return extended.addStack(parent, frame);
            }
            if (extended.is(parent + 1, parent, frame)) {
                return parent + 1;
            }
        }
        int known = children.putIfAbsent(pair(parent, frame), extended.size());
        return known == ABSENT ? extended.addStack(parent, frame) : known;
    }

    private int waitingFor(int thread) {
        if (waitingFor[thread] == ABSENT) {
            waitingFor[thread] = frameOf(
                    CriticalPath.waitingFor(profile.threads().get(thread).name()));
        }
        return waitingFor[thread];
    }

    private int frameOf(Function marker) {
        return markerFrames.computeIfAbsent(marker, key -> extended.addFrame(StackFrame.of(extended.function(key))));
    }

    private static long pair(int first, int second) {
        return (long) first << Integer.SIZE | second;
    }
}
