package offbox.load.causes;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.profile.TimeOrder;
import offbox.profile.WaitReason;
import offbox.profile.causes.OwnCode;
import offbox.profile.causes.TaskRows;
import offbox.profile.causes.Wakings;

/**
 * Finds the waits that delay nobody. A thread with nothing to do waits for work or pauses, and it does so in the place
 * where it spends much of its waiting. Even such a wait is not idle inside a span, or while a busy thread waits for it.
 */
final class IdleWaits {
    /** The part of a thread's waiting that makes a place its usual one, and of a wait that another must depend on. */
    private static final int SIGNIFICANT_DIVISOR = 4;
    /** Bounds the work where very many threads wait for one. */
    private static final int MOST_STEPS = 4096;

    private static final Pattern CALL_IN_FRAME =
            Pattern.compile("^_*(?:(?:x64|ia32|arm64|riscv|s390x|se|do)_sys_|GI_+|libc_)*(\\w+)");
    private static final Pattern ALWAYS = Pattern.compile(
            "accept4?|epoll_p?wait2?|wait[34]|waitp?id|pause|(rt_)?sig(suspend|timedwait|wait)\\w*|\\w*join\\w*");
    private static final Pattern SLEEP = Pattern.compile("(clock_)?nanosleep\\w*|u?sleep|restart_syscall");
    private static final Pattern FOR_INPUT = Pattern.compile(
            "readv?|recv\\w*|p?poll\\w*|(p|_new)?select\\w*|futex\\w*|msgrcv|mq_timedreceive|sem(timed)?op|io_uring_enter");

    private enum Purpose {
        BUSY(""),
        ALWAYS_IDLE("waiting for work"),
        FOR_INPUT("waiting for work"),
        PAUSE("pausing");
        final String label;

        Purpose(String label) {
            this.label = label;
        }
    }

    private final Profile profile;
    private final IntervalTable waits;
    private final TaskRows byTask;
    private final LockKinds kinds;
    private final Purpose[] purposes;
    private final Map<String, Purpose> purposeOfCall = new HashMap<>();
    private final Int2ObjectOpenHashMap<Purpose> purposeOfStack = new Int2ObjectOpenHashMap<>();

    private IdleWaits(Profile profile, LockKinds kinds) {
        this.profile = profile;
        this.kinds = kinds;
        waits = profile.waits();
        byTask = TaskRows.of(profile, waits);
        purposes = new Purpose[waits.size()];
    }
    /** With {@code asClient} true of the calls on connections that their own process made. */
    static LabelColumn of(Profile profile, LockKinds kinds, int[] callOfWait, IntPredicate asClient) {
        IdleWaits idle = new IdleWaits(profile, kinds);
        idle.findPurposes(callOfWait, asClient);
        idle.keepUsualPlaces();
        if (profile.has(LabelKeys.WAKER)) {
            idle.dropAwaited();
        }
        LabelColumn.Builder labels = new LabelColumn.Builder(LabelKeys.IDLE);
        for (int wait = 0; wait < idle.purposes.length; wait++) {
            labels.text(wait, idle.purposes[wait] == Purpose.BUSY ? null : idle.purposes[wait].label);
        }
        return labels.build();
    }

    private void findPurposes(int[] callOfWait, IntPredicate asClient) {
        LabelColumn spans = waits.label(LabelKeys.SPAN_NAME);
        LabelColumn lockKinds = waits.label(LabelKeys.LOCK_KIND);
        for (int wait = 0; wait < purposes.length; wait++) {
            WaitReason reason = WaitReason.of(waits, wait);
            int call = callOfWait[wait];
            if (reason == WaitReason.PREEMPTED
                    || reason == WaitReason.BLOCKED
                    || spans.has(wait)
                    || (lockKinds.has(wait) && LockKind.of(lockKinds.text(wait)).isContention())
                    || (call >= 0 && asClient.test(call))) {
                purposes[wait] = Purpose.BUSY;
            } else if (waits.extent(wait) == Extent.OPEN_AT_START) {
                // It has no stack, and whatever it waits for was asked for before the recording.
                purposes[wait] = Purpose.ALWAYS_IDLE;
            } else {
                Purpose byStack = purposeOfStack.computeIfAbsent(waits.stack(wait), this::purposeByFrames);
                purposes[wait] = call < 0 || byStack == Purpose.ALWAYS_IDLE
                        ? byStack
                        : purposeOfCall.computeIfAbsent(profile.syscalls().name(call), IdleWaits::purposeOf);
            }
        }
    }

    private static Purpose purposeOf(String call) {
        return ALWAYS.matcher(call).matches()
                ? Purpose.ALWAYS_IDLE
                : SLEEP.matcher(call).matches()
                        ? Purpose.PAUSE
                        : FOR_INPUT.matcher(call).matches() ? Purpose.FOR_INPUT : Purpose.BUSY;
    }
    /** Where system calls were not recorded, the frames of the kernel and the C library name them. */
    private Purpose purposeByFrames(int leaf) {
        if (kinds.of(leaf).filter(LockKind::isContention).isPresent()) {
            return Purpose.BUSY;
        }
        StackTable stacks = profile.stacks();
        Purpose found = kinds.of(leaf).isPresent() ? Purpose.FOR_INPUT : Purpose.BUSY;
        boolean named = false;
        for (int stack = leaf;
                stack != StackTable.NONE && !OwnCode.isOwn(profile, stacks.function(stack));
                stack = stacks.parent(stack)) {
            named |= stacks.function(stack).kind() == Function.Kind.NAMED;
            Matcher name = CALL_IN_FRAME.matcher(stacks.function(stack).name());
            Purpose purpose = name.find() ? purposeOf(name.group(1)) : Purpose.BUSY;
            found = purpose == Purpose.BUSY || found == Purpose.ALWAYS_IDLE ? found : purpose;
        }
        if (named || OwnCode.partOf(profile, leaf) == StackTable.NONE) {
            return found;
        }
        // Nothing names the call, so only the thread's habits can tell.
        return OwnCode.isInOwnLock(profile, leaf) ? Purpose.BUSY : Purpose.FOR_INPUT;
    }

    private void keepUsualPlaces() {
        Int2IntOpenHashMap ownParts = new Int2IntOpenHashMap();
        long[] places = new long[purposes.length];
        Long2LongOpenHashMap timeByPlace = new Long2LongOpenHashMap();
        long[] timeByTask = new long[byTask.taskCount()];
        for (int wait = 0; wait < purposes.length; wait++) {
            if (purposes[wait] == Purpose.FOR_INPUT || purposes[wait] == Purpose.PAUSE) {
                int task = byTask.task(waits.thread(wait));
                int part = ownParts.computeIfAbsent(waits.stack(wait), (int stack) -> OwnCode.partOf(profile, stack));
                places[wait] = (long) task << Integer.SIZE | (part + 1);
                timeByPlace.addTo(places[wait], waits.length(wait));
                timeByTask[task] += waits.length(wait);
            } else if (purposes[wait] == Purpose.ALWAYS_IDLE && waits.extent(wait) != Extent.OPEN_AT_START) {
                timeByTask[byTask.task(waits.thread(wait))] += waits.length(wait);
            }
        }
        for (int wait = 0; wait < purposes.length; wait++) {
            if ((purposes[wait] == Purpose.FOR_INPUT || purposes[wait] == Purpose.PAUSE)
                    && timeByPlace.get(places[wait])
                            < timeByTask[byTask.task(waits.thread(wait))] / SIGNIFICANT_DIVISOR) {
                purposes[wait] = Purpose.BUSY;
            }
        }
    }
    /** A wait ends after those that it depends on, so one pass from the last end to the first reaches whole chains. */
    private void dropAwaited() {
        Wakings wakings = new Wakings(profile);
        LabelColumn wakers = waits.label(LabelKeys.WAKER);
        long[] ends = new long[purposes.length];
        Arrays.setAll(ends, waits::end);
        int[] order = TimeOrder.of(ends, ends.length);
        for (int index = order.length - 1; index >= 0; index--) {
            int wait = order[index];
            long from = waits.start(wait);
            for (int step = 0;
                    purposes[wait] == Purpose.BUSY && from < wakings.time(wait) && step < MOST_STEPS;
                    step++) {
                int woken = wakings.awaitedAt(wait, from);
                if (wakers.has(woken)) {
                    step += markBusy(wakers.code(woken), from, wakings.time(woken));
                }
                from = wakings.time(woken);
            }
        }
    }
    /** Returns how many waits it looked at. */
    private int markBusy(int thread, long from, long to) {
        int last = byTask.placeAfter(thread, to - 1) - 1;
        int seen = 0;
        for (int wait;
                seen < MOST_STEPS
                        && (wait = byTask.row(thread, last - seen)) != TaskRows.NONE
                        && waits.end(wait) > from;
                seen++) {
            if (Math.min(to, waits.end(wait)) - Math.max(from, waits.start(wait))
                    > waits.length(wait) / SIGNIFICANT_DIVISOR) {
                purposes[wait] = Purpose.BUSY;
            }
        }
        return seen;
    }
}
