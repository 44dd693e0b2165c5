package offbox.load.script;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** sched_waking and its kin, as the kernel words them or as perf's plugin does: "cat:4711 [120] CPU:002". */
final class WakeupFields extends PrintedFields {
    private static final Pattern KERNEL =
            Pattern.compile("comm=(.{0,32}?) pid=(\\d{1,9}) prio=(-?\\d{1,9}).{0,40}? target_cpu=(\\d{1,9})");
    private static final Pattern PLUGIN =
            Pattern.compile("(.{0,32}?):(\\d{1,9}) \\[(-?\\d{1,9})].{0,40}? CPU:(\\d{1,9})");

    private static final int IN_HARD_INTERRUPT = 0x08;

    /** The text lacks the flag that says so, but the kernel's frames show an interrupt. */
    private static final List<String> INTERRUPT_HANDLERS = List.of(
            "hrtimer_wakeup",
            "process_timeout",
            "__do_softirq",
            "handle_softirqs",
            "handle_irq_event",
            "__handle_irq_event",
            "hrtimer_interrupt",
            "__sysvec_",
            "gic_handle_irq",
            "sched_ttwu_pending",
            "irq_work_run");

    private final int flags = layout.integer("common_flags");
    private final int hostTid = layout.integer("common_pid");
    private final int wokenName = layout.text("comm");
    private final int woken = layout.integer("pid");
    private final int priority = layout.integer("prio");
    private final int cpu = layout.integer("target_cpu");

    WakeupFields(String name) {
        super(name);
    }

    @Override
    boolean read(String text, int tid, ScriptFrames stack) {
        Matcher fields = (text.startsWith("comm=") ? KERNEL : PLUGIN).matcher(text);
        if (!fields.lookingAt()) {
            return false;
        }
        layout.set(flags, stack.passesThrough(INTERRUPT_HANDLERS) ? IN_HARD_INTERRUPT : 0);
        layout.set(hostTid, tid);
        layout.set(wokenName, fields.group(1));
        layout.set(woken, Long.parseLong(fields.group(2)));
        layout.set(priority, Long.parseLong(fields.group(3)));
        layout.set(cpu, Long.parseLong(fields.group(4)));
        return true;
    }
}
