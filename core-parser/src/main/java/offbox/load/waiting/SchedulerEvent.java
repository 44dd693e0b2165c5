package offbox.load.waiting;

import offbox.perfdata.tracing.Field;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.profile.Event;
import offbox.profile.WaitReason;
import org.jspecify.annotations.Nullable;

/** An event whose samples say something about waits. Its "pid" fields hold tids, as the host's namespace counts them. */
sealed interface SchedulerEvent {
    static @Nullable SchedulerEvent of(Event event, TracepointFormat format) {
        Field previous = format.integer("prev_pid");
        Field state = format.integer("prev_state");
        Field next = format.integer("next_pid");
        if (format.name().equals("sched_switch") && previous != null && state != null && next != null) {
            return new Switch(format, previous, state, next);
        }
        Field woken = format.integer("pid");
        Field flags = format.integer("common_flags");
        boolean wakes = format.name().equals("sched_waking") || format.name().startsWith("sched_wakeup");
        if (wakes && woken != null && flags != null) {
            return new Wakeup(woken, flags, format.name().equals("sched_wakeup_new"));
        }
        String counter = event.name().split("[:/]", 2)[0];
        return counter.equals("context-switches") || counter.equals("cs") ? new Departure() : null;
    }

    /** The least size of a payload. */
    int size();

    /** A sample of the counter context-switches: a stack, and nothing else. */
    record Departure() implements SchedulerEvent {
        @Override
        public int size() {
            return 0;
        }
    }

    record Switch(TracepointFormat format, Field previous, Field state, Field next) implements SchedulerEvent {
        @Override
        public int size() {
            return Math.max(previous.end(), Math.max(state.end(), next.end()));
        }

        /** Why a thread left in this state; null if it died. The bits differ between kernels, their letters do not. */
        @Nullable
        WaitReason kindOf(long value) {
            String letters = format.namesValuesOf(state) ? format.nameOfValue(state, value) : usualLetter(value);
            if (letters == null) {
                return WaitReason.PREEMPTED;
            }
            if (letters.contains("X") || letters.contains("Z") || letters.contains("x")) {
                return null;
            }
            // Before the state I, an idle kernel thread was D|N.
            return letters.contains("D") && !letters.contains("N") ? WaitReason.BLOCKED : WaitReason.SLEEPING;
        }

        private static @Nullable String usualLetter(long value) {
            int bit = Long.numberOfTrailingZeros(value);
            return bit < Byte.SIZE ? "SDTtXZPI".substring(bit, bit + 1) : null;
        }
    }

    /** A thread is made runnable; at its birth, for the first time. */
    record Wakeup(Field woken, Field flags, boolean isBirth) implements SchedulerEvent {
        private static final int IN_HARD_INTERRUPT = 0x08;
        private static final int IN_SOFT_INTERRUPT = 0x10;

        @Override
        public int size() {
            return Math.max(woken.end(), flags.end());
        }

        /** If so, the thread that was sampled only happened to be on the CPU. */
        static boolean inInterrupt(long flags) {
            return (flags & (IN_HARD_INTERRUPT | IN_SOFT_INTERRUPT)) != 0;
        }

        static boolean inSoftInterruptAlone(long flags) {
            return (flags & (IN_HARD_INTERRUPT | IN_SOFT_INTERRUPT)) == IN_SOFT_INTERRUPT;
        }
    }
}
