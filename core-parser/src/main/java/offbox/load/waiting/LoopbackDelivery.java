package offbox.load.waiting;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Set;
import offbox.profile.IntervalTable;
import offbox.profile.StackTable;

/**
 * Tells the one kind of soft interrupt that has a thread behind it: a packet to this machine is delivered on its sender's
 * own stack, as soon as the sender allows soft interrupts again.
 */
final class LoopbackDelivery {
    private static final Set<String> SENDING_CALLS = Set.of(
            "write", "writev", "send", "sendto", "sendmsg", "sendmmsg", "sendfile", "connect", "shutdown", "close");
    private final StackTable stacks;
    private final IntervalTable calls;
    private final Int2ObjectOpenHashMap<Verdict> verdicts = new Int2ObjectOpenHashMap<>();

    private enum Verdict {
        DELIVERY,
        INTERRUPT,
        NO_KERNEL_NAMES
    }

    LoopbackDelivery(StackTable stacks, IntervalTable calls) {
        this.stacks = stacks;
        this.calls = calls;
    }
    /** @param call the system call that the thread is in, or negative; it decides where the kernel has no names */
    boolean delivers(int stack, int call) {
        Verdict verdict = verdicts.computeIfAbsent(stack, this::judge);
        return verdict == Verdict.DELIVERY
                || (verdict == Verdict.NO_KERNEL_NAMES && call >= 0 && SENDING_CALLS.contains(calls.name(call)));
    }

    private Verdict judge(int leaf) {
        boolean named = false;
        boolean fromBacklog = false;
        for (int stack = leaf; stack != StackTable.NONE; stack = stacks.parent(stack)) {
            String name = stacks.function(stack).name();
            if (name.contains("irq_exit") || name.startsWith("run_ksoftirqd")) {
                return Verdict.INTERRUPT;
            }
            if (name.contains("local_bh_enable") || name.startsWith("netif_rx")) {
                // Timers and the packets of real devices may be pending too, but only local packets wait in the
                // backlog.
                return fromBacklog ? Verdict.DELIVERY : Verdict.INTERRUPT;
            }
            fromBacklog |= name.startsWith("process_backlog");
            named |= name.contains("softirq") || name.contains("try_to_wake_up");
        }
        return named ? Verdict.INTERRUPT : Verdict.NO_KERNEL_NAMES;
    }
}
