package offbox.load.causes;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.profile.causes.OwnCode;
import offbox.profile.causes.TaskRows;
import offbox.profile.causes.Wakings;
import offbox.tasks.Lazy;

/**
 * Puts back the function that woke a thread by its last statement. The compiler turns such a call of unlock into a jump,
 * so the function that held the lock is not on the stack. Other samples show what its caller calls from that very place.
 */
final class TailCalledWakers {
    private static final int NONE = StackTable.NONE;
    private static final int SEVERAL = -2;
    /** The wake-up and its system call have samples of their own, which are passed over. */
    private static final int MOST_SAMPLES_BACK = 8;

    private final Profile profile;
    private final StackTable stacks;
    private final IntervalTable waits;
    private final LabelColumn wakerStacks;
    /** By a waker's stack, its part up to the call that leaves the program's own code. */
    private final Int2IntOpenHashMap callSites = new Int2IntOpenHashMap();
    /** By the frame of such a call, the function of the program's that it was seen to call. */
    private final Map<StackFrame, Integer> callees = new HashMap<>();

    private final Lazy<TaskRows> samplesByTask;

    private TailCalledWakers(Profile profile) {
        this.profile = profile;
        stacks = profile.stacks();
        waits = profile.waits();
        wakerStacks = waits.label(LabelKeys.WAKER_STACK);
        SampleTable samples = profile.samples();
        samplesByTask =
                new Lazy<>(() -> new TaskRows(profile.threads(), samples.size(), samples::thread, samples::time));
    }

    static Profile mend(Profile profile) {
        TailCalledWakers wakers = new TailCalledWakers(profile);
        return wakers.findCallees() ? wakers.withCallees() : profile;
    }

    private boolean findCallees() {
        Set<StackFrame> sites = new HashSet<>();
        for (int wait = 0; wait < waits.size(); wait++) {
            if (wakerStacks.has(wait) && !callSites.containsKey(wakerStacks.code(wait))) {
                int site = callSiteIn(wakerStacks.code(wait));
                callSites.put(wakerStacks.code(wait), site);
                if (site != NONE) {
                    sites.add(stacks.frame(site));
                }
            }
        }
        for (int stack = 0; stack < stacks.size() && !sites.isEmpty(); stack++) {
            int caller = stacks.parent(stack);
            if (caller != NONE && sites.contains(stacks.frame(caller)) && isOwnCallee(stack)) {
                callees.merge(
                        stacks.frame(caller),
                        stacks.frame(stack).function(),
                        (one, other) -> one.equals(other) ? one : SEVERAL);
            }
        }
        return !callees.isEmpty();
    }

    private int callSiteIn(int leaf) {
        int own = OwnCode.partOf(profile, leaf);
        int site = NONE;
        for (int stack = leaf; own != NONE && stack != own; stack = stacks.parent(stack)) {
            site = stacks.frame(stack).inlined() ? site : stacks.parent(stack);
        }
        return site == NONE || stacks.frame(site).address() == 0 ? NONE : site;
    }

    private boolean isOwnCallee(int stack) {
        return !stacks.frame(stack).inlined() && OwnCode.isOwn(profile, stacks.function(stack));
    }

    private Profile withCallees() {
        StackTable.Builder extended = stacks.toBuilder();
        Long2IntOpenHashMap mended = new Long2IntOpenHashMap();
        LabelColumn.Builder column = new LabelColumn.Builder(LabelKeys.WAKER_STACK);
        Wakings wakings = new Wakings(profile);
        for (int wait = 0; wait < waits.size(); wait++) {
            int leaf = wakerStacks.code(wait);
            int site = leaf == NONE ? NONE : callSites.get(leaf);
            int seen = site == NONE ? NONE : callees.getOrDefault(stacks.frame(site), NONE);
            int callee = seen == SEVERAL ? calleeDuring(wait, wakings.time(wait), stacks.frame(site)) : seen;
            column.code(
                    wait,
                    callee == NONE
                            ? leaf
                            : mended.computeIfAbsent(
                                    (long) leaf << Integer.SIZE | callee, key -> insert(extended, leaf, site, callee)));
        }
        return profile.toBuilder()
                .stacks(extended.build())
                .intervals(waits.with(column.build()))
                .build();
    }

    /** A call through a pointer leads to several functions, so only a sample from within the wait tells which. */
    private int calleeDuring(int wait, long woken, StackFrame site) {
        int waker = waits.label(LabelKeys.WAKER).code(wait);
        int place = samplesByTask.get().placeAfter(waker, woken);
        for (int back = 1; back <= MOST_SAMPLES_BACK; back++) {
            int sample = samplesByTask.get().row(waker, place - back);
            if (sample == TaskRows.NONE || profile.samples().time(sample) < waits.start(wait)) {
                break;
            }
            for (int stack = profile.samples().stack(sample); stack != NONE; stack = stacks.parent(stack)) {
                if (stacks.parent(stack) != NONE
                        && stacks.frame(stacks.parent(stack)).equals(site)
                        && isOwnCallee(stack)) {
                    return stacks.frame(stack).function();
                }
            }
        }
        return NONE;
    }

    private int insert(StackTable.Builder extended, int leaf, int site, int callee) {
        IntArrayList above = new IntArrayList();
        for (int stack = leaf; stack != site; stack = stacks.parent(stack)) {
            above.add(stacks.frameId(stack));
        }
        int stack = extended.stack(site, new StackFrame(callee, 0, false, true, null, 0));
        while (!above.isEmpty()) {
            stack = extended.addStack(stack, above.popInt());
        }
        return stack;
    }
}
